// Shared ownership of webgpu.h's objects.
#ifndef TINCTURE_WEBGPU_HANDLE_H_
#define TINCTURE_WEBGPU_HANDLE_H_

#include <memory>
#include <type_traits>

namespace tincture::webgpu {

template <class Object>
using Handle = std::shared_ptr<std::remove_pointer_t<Object>>;

// Takes over the caller's reference.
template <class Object>
Handle<Object> Adopt(Object object, void (*release)(Object)) {
  return object == nullptr ? nullptr : Handle<Object>(object, release);
}

// Adds a reference.
template <class Object>
Handle<Object> Share(Object object, void (*add_reference)(Object), void (*release)(Object)) {
  if (object != nullptr) add_reference(object);
  return Adopt(object, release);
}

}  // namespace tincture::webgpu

#endif  // TINCTURE_WEBGPU_HANDLE_H_
