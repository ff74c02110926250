# yaml-language-server: $schema=../../docs/contest.schema.json
title: The knight's tour
problems: [knight, pathfinding, courier]
