# How the project's own targets are compiled and linked.

# tincture_configure(<target> [NO_EXCEPTIONS]): the language, the warnings and the include paths.
function(tincture_configure target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${tincture_SOURCE_DIR}/include ${tincture_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    COMPILE_WARNING_AS_ERROR ${TINCTURE_WERROR}
    RUNTIME_OUTPUT_DIRECTORY ${tincture_BINARY_DIR})
  if(MSVC)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off -ffunction-sections -fdata-sections)
  # GCC takes the unused half of the union in absl::InlinedVector for a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  if("NO_EXCEPTIONS" IN_LIST ARGN)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()

# Compiles a target as one file, so that its large third-party headers are read once.
function(tincture_unify target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Sanitizers need the dynamic loader.
if(TINCTURE_STATIC_COMMAND AND LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(tincture_links_statically ON)
else()
  set(tincture_links_statically OFF)
endif()

# Debian's abseil package describes only its shared libraries, a dozen of which take longer to load than a shader
# takes to translate. Its archives lie beside them.
function(tincture_find_abseil_for_programs result)
  set(${result} ${abseil} PARENT_SCOPE)
  get_target_property(is_imported absl::hash IMPORTED)
  if(tincture_links_statically AND is_imported)
    get_target_property(location absl::hash LOCATION)
    cmake_path(GET location PARENT_PATH folder)
    file(GLOB archives ${folder}/libabsl_*.a)
    if(archives)
      list(JOIN archives "," archives)
      set(${result} "$<LINK_GROUP:RESCAN,${archives}>" PARENT_SCOPE)
    endif()
  endif()
endfunction()
