// ROW repeats ENTRY(i) for every i below MaxEntries.
#define ROW1(i) ENTRY(i); ENTRY(i+1); ENTRY(i+2); ENTRY(i+3)
#define ROW2(i) ROW1(i); ROW1(i+4); ROW1(i+8); ROW1(i+12)
#define ROW3(i) ROW2(i); ROW2(i+16); ROW2(i+32); ROW2(i+48)
#define ROW4(i) ROW3(i); ROW3(i+64); ROW3(i+128); ROW3(i+192)
#define ROW5(i) ROW4(i); ROW4(i+256); ROW4(i+512); ROW4(i+768)
#define ROW6(i) ROW5(i); ROW5(i+1024); ROW5(i+2048); ROW5(i+3072)
#define ROW ROW6(0); ROW6(4096); ROW6(8192); ROW6(12288)
