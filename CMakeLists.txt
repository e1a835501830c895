cmake_minimum_required(VERSION 3.25)
project(statewalk VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "State-space search framework with plugin problems")

option(STATEWALK_BUILD_DRIVER "Build the statewalk command" ${PROJECT_IS_TOP_LEVEL})
option(STATEWALK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12's optimiser raises these falsely inside std::string, std::vector and Boost.
    add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overflow
                        -Wno-stringop-overread -Wno-maybe-uninitialized)
  endif()
endif()

add_subdirectory(framework)
if(STATEWALK_BUILD_DRIVER)
  add_subdirectory(problems)
  add_subdirectory(drivers)
endif()
if(STATEWALK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
