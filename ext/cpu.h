/* What Cython cannot say: single instructions, words that threads share, page sizes and the clock. */
#pragma once
#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
static inline int cpu_first_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
#if defined(_M_X64)
#define cpu_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define cpu_prefetch(address) __prefetch(address)
#endif
#else
#if defined(__clang__) && defined(__x86_64__)
/* As gcc writes it: tzcnt where there is one, else bsf. clang's plain bsf is several times slower on AMD's chips. */
static inline int cpu_first_bit(uint64_t x) {
    __asm__("rep bsfq %0, %0" : "+r"(x) : : "cc");
    __builtin_assume(x < 64);
    return (int)x;
}
#else
#define cpu_first_bit(x) __builtin_ctzll(x)
#endif
#define cpu_prefetch(address) __builtin_prefetch(address)
#endif

#if defined(__x86_64__) && defined(__GNUC__)
/* Assembly, not intrinsics, so that the binary needs no -mbmi2 and still runs where BMI2 is missing. */
static inline uint64_t cpu_move_bits(uint64_t x, uint64_t from, uint64_t to) {
    __asm__ volatile("pextq %1, %0, %0\n\tpdepq %2, %0, %0" : "+&r"(x) : "r"(from), "r"(to));
    return x;
}
#include <cpuid.h>
static inline void cpu_ask(int leaf, int said[4]) { __cpuid_count(leaf, 0, said[0], said[1], said[2], said[3]); }
static inline unsigned cpu_saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#elif defined(_M_X64)
#include <immintrin.h>
#define cpu_move_bits(x, from, to) _pdep_u64(_pext_u64(x, from), to)
#define cpu_ask(leaf, said) __cpuidex(said, leaf, 0)
#define cpu_saved_registers() _xgetbv(0)
#endif

#if defined(__x86_64__) || defined(_M_X64)
/* These ask the CPU itself: under some compilers __builtin_cpu_supports always says no. */
static inline int cpu_has_feature(int bit) {
    int said[4];
    cpu_ask(0, said);
    if (said[0] < 7) return 0;
    cpu_ask(7, said);
    return said[1] >> bit & 1;
}
/* Before Zen 3, which is family 0x19, AMD's chips have pext but take hundreds of cycles over it. So do Hygon's. */
static inline int cpu_has_fast_pext(void) {
    const int amd = 0x68747541, hygon = 0x6F677948, bmi2 = 8;
    int maker[4], model[4];
    cpu_ask(0, maker);
    cpu_ask(1, model);
    int is_slow = (maker[1] == amd || maker[1] == hygon) && (model[0] >> 8 & 15) + (model[0] >> 20 & 255) < 0x19;
    return cpu_has_feature(bmi2) && !is_slow;
}
/* The system must also save the wide registers. */
static inline int cpu_has_avx2(void) {
    const int can_ask_system = 27, avx2 = 5;
    int model[4];
    cpu_ask(1, model);
    return model[2] >> can_ask_system & 1 && (cpu_saved_registers() & 6) == 6 && cpu_has_feature(avx2);
}
#else
#define cpu_has_avx2() 0
#define cpu_move_bits(x, from, to) (x) /* never reached */
#define cpu_has_fast_pext() 0
#endif

/* A thread that reads a shared word also sees all that its writer had written before it. */
#if defined(_MSC_VER)
#define cpu_read_shared(word) ((uint64_t)_InterlockedOr64((volatile __int64 *)(word), 0))
#define cpu_write_shared(word, value) ((void)_InterlockedExchange64((volatile __int64 *)(word), (__int64)(value)))
#else
#define cpu_read_shared(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define cpu_write_shared(word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#endif

/* Huge pages spare a large table most of its page faults and TLB misses. Its start, which is all that
   a small search touches, keeps ordinary pages. */
#if defined(__linux__)
#include <sys/mman.h>
static inline void cpu_prefer_huge_pages(void *block, size_t bytes) {
    const uintptr_t page = 2 << 20, start = ((uintptr_t)block + 2 * page) & ~(page - 1), end = (uintptr_t)block + bytes;
    if (end > start + page) madvise((void *)start, (end - start) & ~(page - 1), MADV_HUGEPAGE);
}
#else
#define cpu_prefer_huge_pages(block, bytes) ((void)0)
#endif

#if defined(_WIN32) /* Declared here, as windows.h also defines a __cpuid, and hundreds of plain words. */
__declspec(dllimport) int __stdcall QueryPerformanceCounter(long long *ticks);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(long long *ticks_a_second);
static inline double cpu_seconds(void) {
    long long ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks / ticks_a_second;
}
#else
#include <time.h>
static inline double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}
#endif
