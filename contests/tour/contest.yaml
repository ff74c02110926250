# yaml-language-server: $schema=../../docs/contest.schema.json
title: The knight's tour
duration: 2h
problems:
  - knight
  - pathfinding
