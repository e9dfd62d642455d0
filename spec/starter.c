/* A port of three operations, to grow into a whole one. See protocol.md and method.md.
 *
 *     cc starter.c -o port -lm && qmrf verify -- ./port
 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_NUMBERS 1100000 /* in one request: see protocol.md */

typedef struct { double w, x, y, z; } Quaternion;

static double numbers[MOST_NUMBERS], *next; /* those of the present request */

static double take(void) { return *next++; }
static void give(double number) { printf(" %.17g", number); }

static Quaternion take_quaternion(void) {
    next += 4;
    return (Quaternion){next[-4], next[-3], next[-2], next[-1]};
}

static void give_quaternion(Quaternion q) { give(q.w), give(q.x), give(q.y), give(q.z); }

static Quaternion multiply(Quaternion p, Quaternion q) {
    return (Quaternion){p.w * q.w - p.x * q.x - p.y * q.y - p.z * q.z,
                        p.w * q.x + p.x * q.w + p.y * q.z - p.z * q.y,
                        p.w * q.y - p.x * q.z + p.y * q.w + p.z * q.x,
                        p.w * q.z + p.x * q.y - p.y * q.x + p.z * q.w};
}

static void answer(const char *operation) {
    if (!strcmp(operation, "multiply")) { /* p[4] q[4] -> r[4] */
        Quaternion p = take_quaternion(), q = take_quaternion();
        give_quaternion(multiply(p, q));
    } else if (!strcmp(operation, "modulus")) { /* q[4] -> r */
        Quaternion q = take_quaternion();
        give(sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z));
    } else if (!strcmp(operation, "belief")) { /* V_i[L] incoming[K,L] -> b[L] */
        int L = (int)take();
        double *V = next;
        next += L;
        int K = (int)take();
        take(); /* L again: every array carries its own sizes */
        give(L);
        for (int l = 0; l < L; l++) {
            double b = -V[l];
            for (int k = 0; k < K; k++) b -= next[k * L + l];
            give(b);
        }
    } else {
        printf(" unsupported");
    }
}

int main(void) {
    char operation[32];
    long id, count;
    while (scanf("%ld %31s %ld", &id, operation, &count) == 3) {
        if (count > MOST_NUMBERS) return 1;
        for (long n = 0; n < count; n++)
            if (scanf("%lf", &numbers[n]) != 1) return 1;
        next = numbers;
        printf("%ld", id);
        answer(operation);
        printf("\n");
        fflush(stdout);
    }
    return 0;
}
