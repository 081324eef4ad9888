// The generator of the usual shell loop for stress testing: two numbers from a seed.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    srand(argc > 1 ? (unsigned)atoi(argv[1]) : 1);
    int a = rand() % 1000000 + 1;
    printf("%d %d\n", a, rand() % 1000000 + 1);
}
