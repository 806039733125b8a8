// Implements Translator, of tincture/tincture.h.
#include <memory>

#include "api/steps.h"
#include "api/translate.h"
#include "base/pool.h"
#include "tincture/tincture.h"

namespace tincture {

Translator::Translator() = default;
Translator::Translator(Translator&& other) noexcept = default;
Translator& Translator::operator=(Translator&& other) noexcept = default;
Translator::~Translator() = default;

Result Translator::Translate(std::span<const uint32_t> spirv, const Options& options) {
  if (!pool_) pool_ = std::make_unique<Pool>();
  Result result = TranslateUntil(Step::kWrite, spirv, options, pool_.get());
  pool_->Trim();
  return result;
}

Result Translator::Link(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options) {
  if (!pool_) pool_ = std::make_unique<Pool>();
  Result result = LinkIn(pool_.get(), first, second, options);
  pool_->Trim();
  return result;
}

size_t Translator::HeldBytes() const { return pool_ ? pool_->held_bytes() : 0; }

void Translator::Release() { pool_.reset(); }

}  // namespace tincture
