# "puzzlelab help tasks" explains every file of this folder.
problem_format_version: 2025-09
name: Two Coins
uuid: NEW-UUID
type: pass-fail
limits:
  time_limit: 2 # seconds
  memory: 256 # MiB
