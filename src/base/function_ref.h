// A borrowed callable, for callbacks that cross files. It never allocates, and must not outlive the callable.
#ifndef TINCTURE_BASE_FUNCTION_REF_H_
#define TINCTURE_BASE_FUNCTION_REF_H_

namespace tincture {

template <class Signature>
class FunctionRef;

template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable),
        call_([](const void* erased, Args... args) { return (*static_cast<const Callable*>(erased))(args...); }) {}

  Result operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace tincture

#endif  // TINCTURE_BASE_FUNCTION_REF_H_
