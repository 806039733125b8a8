// A program that includes this verifies the IR after every pass, in every build. So do the commands that it starts.
#ifndef TINCTURE_TEST_SELF_CHECKS_H_
#define TINCTURE_TEST_SELF_CHECKS_H_

#include <cstdlib>

namespace tincture::test {

// NOLINTNEXTLINE(concurrency-mt-unsafe,cert-err58-cpp): it runs before main.
inline const bool kHasSelfChecks = setenv("TINCTURE_VERIFY_PASSES", "1", /*replace=*/1) == 0;

}  // namespace tincture::test

#endif  // TINCTURE_TEST_SELF_CHECKS_H_
