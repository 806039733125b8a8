// Marks the public API in a shared build. For C and C++.
#ifndef TINCTURE_EXPORT_H_
#define TINCTURE_EXPORT_H_

#if !defined(TINCTURE_SHARED)
#define TINCTURE_API
#elif !defined(_WIN32)
#define TINCTURE_API __attribute__((visibility("default")))
#elif defined(TINCTURE_BUILDING)
#define TINCTURE_API __declspec(dllexport)
#else
#define TINCTURE_API __declspec(dllimport)
#endif

#endif  // TINCTURE_EXPORT_H_
