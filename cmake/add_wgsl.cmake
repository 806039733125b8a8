# tincture_add_wgsl(<target> SOURCES <file>... [OUTPUT_DIRECTORY <folder>] [OPTIONS <flag>...] [REFLECT])
#
# Adds a target, built by default, that translates each NAME.spv or NAME.spvasm to NAME.wgsl, and with REFLECT to
# NAME.json too. OPTIONS are flags of the command. The folder is <target> in the current build folder by default.
# The target's property TINCTURE_OUTPUTS lists the files. When cross-compiling, set TINCTURE_COMMAND to the host's tint.
function(tincture_add_wgsl target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECT" "OUTPUT_DIRECTORY" "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "usage: tincture_add_wgsl(<target> SOURCES <file>... [OUTPUT_DIRECTORY <folder>] [OPTIONS <flag>...] [REFLECT])")
  endif()
  if(TINCTURE_COMMAND)
    set(command ${TINCTURE_COMMAND})
  elseif(TARGET tincture::tint)
    set(command $<TARGET_FILE:tincture::tint>)
  else()
    message(FATAL_ERROR "tincture_add_wgsl needs the command: turn on TINCTURE_BUILD_COMMAND, or set TINCTURE_COMMAND")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE folder)

  set(all_outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    string(REGEX REPLACE "\\.spv(asm)?$" "" name "${name}")
    set(outputs ${folder}/${name}.wgsl)
    if(outputs IN_LIST all_outputs)
      message(FATAL_ERROR "tincture_add_wgsl: two sources of ${target} would both be ${name}.wgsl")
    endif()
    set(flags ${arg_OPTIONS} --format wgsl -o ${outputs})
    if(arg_REFLECT)
      list(APPEND outputs ${folder}/${name}.json)
      list(APPEND flags --reflect ${folder}/${name}.json)
    endif()
    add_custom_command(
      OUTPUT ${outputs}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
      COMMAND ${command} ${flags} ${source}
      DEPENDS ${source} ${command}
      COMMENT "Translating ${name} to WGSL"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${all_outputs})
  set_target_properties(${target} PROPERTIES TINCTURE_OUTPUTS "${all_outputs}")
endfunction()
