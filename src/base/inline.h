// For the few small functions that run for every instruction. A release build compiles most of the library as one
// file, where compilers run out of their budget for inlining before they get to them. TINCTURE_USUALLY keeps the
// common outcome of a test on the straight path.
#ifndef TINCTURE_BASE_INLINE_H_
#define TINCTURE_BASE_INLINE_H_

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define TINCTURE_INLINE [[gnu::always_inline]] inline
#define TINCTURE_INLINE_LAMBDA __attribute__((always_inline))
#define TINCTURE_USUALLY(condition) (__builtin_expect(static_cast<bool>(condition), true) != 0)
#define TINCTURE_PREFETCH(address) __builtin_prefetch(address)
#else
#define TINCTURE_INLINE inline
#define TINCTURE_INLINE_LAMBDA
#define TINCTURE_USUALLY(condition) static_cast<bool>(condition)
#define TINCTURE_PREFETCH(address) static_cast<void>(address)
#endif

#endif  // TINCTURE_BASE_INLINE_H_
