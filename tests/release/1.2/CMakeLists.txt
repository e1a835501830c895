# Builds some of the examples that 1.2's manual added, which together use what a puzzle gained.
# The template is that of 1.0.
cmake_minimum_required(VERSION 3.25)
project(statewalk-1.2-examples LANGUAGES CXX)

find_package(statewalk 1.2 REQUIRED)

# As one unit, they take a fraction of the time to compile.
file(GLOB examples examples/*.cpp)
statewalk_add_plugin(puzzles ${examples})
set_target_properties(puzzles PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(headers headers.cpp)
target_link_libraries(headers PRIVATE statewalk::framework)

# What `headers` prints is in recording.txt.
enable_testing()
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples
           COMMAND statewalk::statewalk solve ${name} ${name}.in --expect ${name}.out
                   --plugin $<TARGET_FILE:puzzles>)
endforeach()
