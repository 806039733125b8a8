// What the opaque objects of the C API hold.
#ifndef TINCTURE_API_C_HANDLES_H_
#define TINCTURE_API_C_HANDLES_H_

#include <memory>
#include <mutex>
#include <string>

#include "tincture/reflection_c.h"
#include "tincture/tincture.h"

struct TinctureOptions {
  tincture::Options options;
  std::string error;
};

struct TinctureTranslator : tincture::Translator {};

struct TinctureResult {
  tincture::Result result;
  std::string json;  // Empty if there is no reflection.

  // Made by the first caller who asks, on whichever thread.
  mutable std::once_flag structures_made;
  mutable std::shared_ptr<const TinctureReflection> structures;
};

#endif  // TINCTURE_API_C_HANDLES_H_
