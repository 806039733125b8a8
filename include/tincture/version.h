// The release that these headers belong to. For C and C++; the builds read it from here.
#ifndef TINCTURE_VERSION_H_
#define TINCTURE_VERSION_H_

#define TINCTURE_VERSION "0.1.0"

#endif  // TINCTURE_VERSION_H_
