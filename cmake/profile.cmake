# Profile-guided optimisation. A copy of the library that counts its branches translates the project's test shaders,
# and the library proper is compiled with those counts. GCC then inlines along the paths that shaders take, and compiles
# the rest for size.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "TINCTURE_PROFILE needs GCC, and a machine that can run what it builds")
endif()
find_program(TINCTURE_GLSLANG glslangValidator REQUIRED)
find_program(TINCTURE_SPIRV_OPT spirv-opt REQUIRED)

# Without this parameter a function's counts are tied to the name of the file that includes it.
set(profile_flags -O2 --param=profile-func-internal-id=1)

add_executable(tincture_training EXCLUDE_FROM_ALL ${core_sources} bench/training.cc)
tincture_configure(tincture_training NO_EXCEPTIONS)
tincture_unify(tincture_training)
set_source_files_properties(bench/training.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(tincture_training PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(tincture_training PRIVATE ${profile_flags} -fprofile-generate)
target_link_options(tincture_training PRIVATE -fprofile-generate)
target_link_libraries(tincture_training PRIVATE ${abseil} SPIRV-Headers::SPIRV-Headers)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(tincture_training PRIVATE TINCTURE_SHARED TINCTURE_BUILDING)
endif()

# GCC writes the counts beside one object, and looks for them beside the other.
set(gathered ${PROJECT_BINARY_DIR}/CMakeFiles/tincture_training.dir/Unity/unity_0_cxx.cxx.gcda)
string(REPLACE tincture_training.dir tincture_objects.dir counts ${gathered})
add_custom_command(OUTPUT ${counts}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${gathered}
  COMMAND ${PROJECT_SOURCE_DIR}/bench/train ${TINCTURE_GLSLANG} ${TINCTURE_SPIRV_OPT} $<TARGET_FILE:tincture_training>
  COMMAND ${CMAKE_COMMAND} -E copy ${gathered} ${counts}
  DEPENDS tincture_training bench/train
  COMMENT "Translating the test shaders for a profile")
add_custom_target(tincture_profile DEPENDS ${counts})

add_dependencies(tincture_objects tincture_profile)
# Only the static initialiser, which is named after its file, has no match among the counts.
target_compile_options(tincture_objects PRIVATE ${profile_flags} -fprofile-use -Wno-coverage-mismatch)
# Inline more, but take less of the code to be hot. A function split into hot and cold parts has two unwind records.
target_compile_options(tincture_objects PRIVATE -fno-unroll-loops -fno-tree-slp-vectorize
  -fno-reorder-blocks-and-partition --param=hot-bb-count-fraction=3500 --param=large-function-insns=5000
  --param=max-inline-insns-auto=200 --param=max-inline-insns-single=400)
# GCC would clear and copy small tables with `rep` instructions, which take longer to start than memset takes to finish.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_compile_options(tincture_objects PRIVATE -mstringop-strategy=libcall)
endif()
