// The judge adds this file to each Go program, since the runtime takes neither of these limits from outside.
// It declares no name, and uses none that a program is likely to declare, such as int, len or max.

package main

import (
	judge_debug "runtime/debug"
	judge_strconv "strconv"
	judge_syscall "syscall"
	judge_unsafe "unsafe"
)

var _ = func() (_ uint8) {
	given, _ := judge_syscall.Getenv("JUDGE_MEMORY_MIB")
	mebibytes, _ := judge_strconv.Atoi(given)
	if mebibytes <= 0 {
		return
	}

	// A stack grows by doubling. One that could not fit ends the program, with a message that says so.
	judge_debug.SetMaxStack(mebibytes << 20 / 16 * 15)

	// The collector does not count the code or global arrays. The program's ELF headers have their size.
	var words [512]int64
	var static int64
	file, _ := judge_syscall.Open("/proc/self/exe", judge_syscall.O_RDONLY, 0)
	judge_syscall.Read(file, (*[4096]uint8)(judge_unsafe.Pointer(&words))[:])
	judge_syscall.Close(file)
	if words[0]&0xffffffffffff == 0x0102464c457f {
		for at, left := words[4]/8, words[7]&0xffff; left > 0 && at+7 <= 512; at, left = at+7, left-1 {
			if isLoaded := words[at]&0xffffffff == 1; isLoaded {
				static += words[at+5]
			}
		}
	}

	// It works harder near this, and may overshoot. Arrays that fill the limit by themselves are not all in use.
	room := int64(mebibytes) << 20 / 10 * 9
	if static < room/10*9 {
		room -= static
	}
	if _, isSet := judge_syscall.Getenv("GOMEMLIMIT"); !isSet {
		judge_debug.SetMemoryLimit(room)
	}
	return
}()
