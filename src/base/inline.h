// For the few small functions that run for every instruction. In a library compiled as one file, compilers run out of
// their budget for inlining before they get to them.
#ifndef TINCTURE_BASE_INLINE_H_
#define TINCTURE_BASE_INLINE_H_

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define TINCTURE_INLINE [[gnu::always_inline]] inline
#else
#define TINCTURE_INLINE inline
#endif

#endif  // TINCTURE_BASE_INLINE_H_
