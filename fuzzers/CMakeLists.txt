add_library(fuzz_checks STATIC checks.cc input.cc)
tincture_configure(fuzz_checks)
target_link_libraries(fuzz_checks PUBLIC tincture_spirv_tools)

add_library(fuzz_mutate STATIC mutate.cc mutate_module.cc mutate_options.cc)
tincture_configure(fuzz_mutate)
tincture_unify(fuzz_mutate)
target_link_libraries(fuzz_mutate PUBLIC fuzz_checks PRIVATE SPIRV-Headers::SPIRV-Headers)

add_executable(fuzz_replay replay.cc)
tincture_configure(fuzz_replay)
target_link_libraries(fuzz_replay PRIVATE fuzz_mutate)
add_test(NAME fuzz_regressions COMMAND fuzz_replay ${CMAKE_CURRENT_SOURCE_DIR}/regressions)

# The flags that link the engine: -fsanitize=fuzzer, or OSS-Fuzz's $LIB_FUZZING_ENGINE. Without one the targets are
# only compiled.
set(TINCTURE_FUZZING_ENGINE "" CACHE STRING "Link flags of the fuzzing engine; see docs/limits.md")

if(TINCTURE_FUZZING_ENGINE)
  # Instrumenting it would only slow it. It also casts any 16 bits to an opcode.
  target_compile_options(fuzz_mutate PRIVATE -fno-sanitize=all)
  add_custom_target(fuzzers DEPENDS wgsl_fuzzer spirv_fuzzer text_fuzzer fuzz_replay)
endif()

add_library(fuzz_mutator OBJECT mutator.cc)
tincture_configure(fuzz_mutator)

foreach(name wgsl_fuzzer spirv_fuzzer text_fuzzer)
  if(TINCTURE_FUZZING_ENGINE)
    add_executable(${name} ${name}.cc)
  else()
    add_library(${name} OBJECT ${name}.cc)
  endif()
  tincture_configure(${name})
  target_link_libraries(${name} PRIVATE fuzz_checks ${TINCTURE_FUZZING_ENGINE})
  if(NOT name STREQUAL text_fuzzer)
    target_link_libraries(${name} PRIVATE fuzz_mutator fuzz_mutate)
  endif()
endforeach()
