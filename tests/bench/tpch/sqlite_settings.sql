-- LIKE as the standard has it, and everything in memory.
PRAGMA case_sensitive_like = ON;
PRAGMA temp_store = MEMORY;
.output /dev/null
PRAGMA mmap_size = 2000000000;
.output
