cmake_minimum_required(VERSION 3.25)
project(statewalk VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "State-space search framework with plugin problems")

option(STATEWALK_BUILD_DRIVER "Build the statewalk command" ${PROJECT_IS_TOP_LEVEL})
option(STATEWALK_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED STATEWALK_BUILD_TESTS)
  find_package(doctest QUIET)
  if(NOT doctest_FOUND)
    message(STATUS "No tests: they need doctest, and then -DSTATEWALK_BUILD_TESTS=ON")
  endif()
  set(tests_by_default ${doctest_FOUND})
else()
  set(tests_by_default OFF)
endif()
option(STATEWALK_BUILD_TESTS "Build the tests" ${tests_by_default})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The optimiser raises these falsely inside the standard library and Boost, in g++ 12 as in 16.
    add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overflow
                        -Wno-stringop-overread -Wno-maybe-uninitialized -Wno-free-nonheap-object)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # clang 19 raises this inside libstdc++ 12's std::stable_sort. The build with g++ keeps it.
    add_compile_options(-Wno-deprecated-declarations)
  endif()
  # Parsing these is half the work of a small file. The lint and libcxx presets build without them,
  # and so catch a missing #include.
  set(STATEWALK_PRECOMPILED <algorithm> <array> <chrono> <functional> <map> <memory> <mutex>
      <optional> <span> <sstream> <string> <variant> <vector>)
endif()

include(framework/cmake/statewalkPlugin.cmake)
add_subdirectory(framework)
if(STATEWALK_BUILD_DRIVER)
  add_subdirectory(problems)
  add_subdirectory(drivers)
endif()
if(STATEWALK_INSTALL)
  include(framework/cmake/install.cmake)
endif()
if(STATEWALK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
