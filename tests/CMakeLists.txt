find_package(doctest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC statewalk::framework doctest::doctest)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/framework/src)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Test code takes far longer to optimise than to run. This is the level that compiles soonest.
set(least_optimisation $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
target_compile_options(test_support PUBLIC ${least_optimisation})
if(STATEWALK_QUICK_BUILD)
  target_precompile_headers(test_support PRIVATE <random> <statewalk/plugin.hpp>)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  target_compile_definitions(test_support PUBLIC STATEWALK_SANITIZED)
endif()
set_source_files_properties(support/command.cpp PROPERTIES COMPILE_DEFINITIONS
  "STATEWALK_BINARY_DIR=\"${PROJECT_BINARY_DIR}\";STATEWALK_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# PART/NAME_test.cpp is the program PART_NAME_test and the test PART/NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
if(NOT STATEWALK_BUILD_DRIVER)
  list(FILTER test_sources EXCLUDE REGEX "^(drivers|problems)/")
endif()
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
  string(REPLACE "/" "_" program ${name}_test)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE test_support)
  if(STATEWALK_QUICK_BUILD)
    target_precompile_headers(${program} REUSE_FROM test_support)
  endif()
  add_test(NAME ${name} COMMAND ${program})
endforeach()

# A plugin for the tests. It compiles every engine, for cases that take milliseconds.
function(add_test_plugin name source)
  statewalk_add_plugin(${name} ${source})
  target_compile_options(${name} PRIVATE ${least_optimisation})
  if(STATEWALK_QUICK_BUILD)
    target_precompile_headers(${name} REUSE_FROM plugin_precompiled)
    set_target_properties(${name} PROPERTIES DEFINE_SYMBOL plugin_precompiled_EXPORTS)
  endif()
endfunction()
if(STATEWALK_QUICK_BUILD)
  statewalk_add_plugin(plugin_precompiled ${PROJECT_BINARY_DIR}/framework/precompiled.cpp)
  target_compile_options(plugin_precompiled PRIVATE ${least_optimisation})
  target_precompile_headers(plugin_precompiled PRIVATE <statewalk/plugin.hpp>)
endif()

# Whatever a test compiles against this build tree must be compiled as the tree was, and
# must leave the user's cache alone.
set(same_compiler "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}"
                  "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
if(STATEWALK_BUILD_DRIVER)
  set_tests_properties(drivers/source PROPERTIES ENVIRONMENT "${same_compiler}")
endif()
set(compare bash ${CMAKE_CURRENT_SOURCE_DIR}/samples/compare.sh)

# No flag may change the answers of `solve ARGUMENTS...`.
find_package(Python3 3.10 COMPONENTS Interpreter)
function(add_flags_test name)
  add_test(NAME flags/${name} COMMAND "${Python3_EXECUTABLE}"
           ${PROJECT_SOURCE_DIR}/tests/samples/flags.py $<TARGET_FILE:statewalk> ${ARGN})
  set_tests_properties(flags/${name} PROPERTIES DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
endfunction()

# A folder that needs more than that brings a tests.cmake.
file(GLOB test_scripts CONFIGURE_DEPENDS */tests.cmake)
foreach(script IN LISTS test_scripts)
  include(${script})
endforeach()
