/* The policy's arithmetic, written once and compiled twice: for any CPU, and for those with AVX2.
   It is all in integers, so both give the same scores. */
#include <stdint.h>

#define NET_WIDTH 64  /* Hidden units, */
#define NET_NARROW 32 /* and those of a network that only plays cards. */
#define NET_OWN 6     /* The most rows that describe one option, */
#define NET_SHARED 13 /* and all of them. */

#if defined(__x86_64__) && defined(__GNUC__)
#define NET_INLINE static inline __attribute__((always_inline))
#define NET_AVX2 __attribute__((target("avx2")))
#else
#define NET_INLINE static inline
#define NET_AVX2
#endif

/* Each option's score: add the shared rows and its own, drop what is below zero, and weigh the rest by `output`. */
#define NET_PARAMETERS const int16_t *rows, const int16_t *output, const int *shared, int n_shared, \
                       const int *own, int n_own, int options, int *scores
#define NET_ARGUMENTS rows, output, shared, n_shared, own, n_own, options, scores

/* The loops have fixed lengths, filled up with row 0, so that compilers turn them into vector instructions. */
NET_INLINE void net_sum(const int width, NET_PARAMETERS) {
    const int16_t *each[NET_SHARED];
    int16_t base[NET_WIDTH];
    for (int row = 0; row < NET_SHARED; row++) each[row] = rows + (row < n_shared ? shared[row] : 0) * width;
    for (int unit = 0; unit < width; unit++) {
        int16_t sum = 0;
        for (int row = 0; row < NET_SHARED; row++) sum += each[row][unit];
        base[unit] = sum;
    }
    for (int option = 0; option < options; option++, own += NET_OWN) {
        int score = 0;
        for (int row = 0; row < NET_OWN; row++) each[row] = rows + (row < n_own ? own[row] : 0) * width;
        for (int unit = 0; unit < width; unit++) {
            int16_t sum = base[unit];
            for (int row = 0; row < NET_OWN; row++) sum += each[row][unit];
            sum = sum > 0 ? sum : 0;
            score += sum * output[unit];
        }
        scores[option] = score;
    }
}

#define NET_EITHER (width == NET_WIDTH ? net_sum(NET_WIDTH, NET_ARGUMENTS) : net_sum(NET_NARROW, NET_ARGUMENTS))
static void net_score(int width, NET_PARAMETERS) { NET_EITHER; }
NET_AVX2 static void net_score_avx2(int width, NET_PARAMETERS) { NET_EITHER; }
