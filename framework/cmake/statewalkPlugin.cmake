# Unoptimised, a search is many times slower, and that is what CMake builds if nobody chooses.
function(_statewalk_optimise_by_default target)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE -O2)
  endif()
endfunction()

# statewalk_add_plugin(NAME sources...) builds NAME.so, for `statewalk --plugin`.
function(statewalk_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE statewalk::framework)
  # Hidden, so that two plugins may each have a type of the same name.
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  _statewalk_optimise_by_default(${name})
endfunction()
