/* The policy's arithmetic, for any CPU and for those with AVX2.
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

#define NET_EITHER(sum) (width == NET_WIDTH ? sum(NET_WIDTH, NET_ARGUMENTS) : sum(NET_NARROW, NET_ARGUMENTS))
static void net_score(int width, NET_PARAMETERS) { NET_EITHER(net_sum); }

#if defined(__x86_64__) || defined(_M_X64)
/* Intrinsics, since MSVC cannot compile one function of plain loops for another CPU. */
#include <immintrin.h>
#define NET_LOAD(from, part) _mm256_loadu_si256((const __m256i *)(from) + (part))

NET_AVX2 NET_INLINE void net_sum_avx2(const int width, NET_PARAMETERS) {
    __m256i base[NET_WIDTH / 16], sums[NET_WIDTH / 16];
    for (int part = 0; part < width / 16; part++) base[part] = _mm256_setzero_si256();
    for (int row = 0; row < n_shared; row++)
        for (int part = 0; part < width / 16; part++)
            base[part] = _mm256_add_epi16(base[part], NET_LOAD(rows + shared[row] * width, part));
    for (int option = 0; option < options; option++, own += NET_OWN) {
        __m256i total = _mm256_setzero_si256();
        for (int part = 0; part < width / 16; part++) sums[part] = base[part];
        for (int row = 0; row < n_own; row++)
            for (int part = 0; part < width / 16; part++)
                sums[part] = _mm256_add_epi16(sums[part], NET_LOAD(rows + own[row] * width, part));
        for (int part = 0; part < width / 16; part++) {
            __m256i kept = _mm256_max_epi16(sums[part], _mm256_setzero_si256());
            total = _mm256_add_epi32(total, _mm256_madd_epi16(kept, NET_LOAD(output, part)));
        }
        __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
        half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
        scores[option] = _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
    }
    _mm256_zeroupper();
}
NET_AVX2 static void net_score_avx2(int width, NET_PARAMETERS) { NET_EITHER(net_sum_avx2); }
#else
#define net_score_avx2 net_score /* never reached */
#endif
