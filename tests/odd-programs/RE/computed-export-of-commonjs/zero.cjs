exports["ze" + "ro"] = 0;
