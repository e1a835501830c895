# Builds the examples of 1.0's manual as their reader would. my-puzzle/ is a project of its own.
cmake_minimum_required(VERSION 3.25)
project(statewalk-1.0-examples LANGUAGES CXX)

find_package(statewalk 1.0 REQUIRED)
find_package(doctest REQUIRED)

foreach(name IN ITEMS guard ice_maze trails)
  statewalk_add_plugin(${name} examples/${name}.cpp)
endforeach()
statewalk_add_plugin(hurdles examples/tutorial/hurdles.cpp)

foreach(name IN ITEMS boost_graph check_test library pancakes)
  add_executable(${name} examples/${name}.cpp)
  target_link_libraries(${name} PRIVATE statewalk::framework)
endforeach()
target_link_libraries(check_test PRIVATE doctest::doctest)
target_compile_definitions(check_test PRIVATE DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN)

add_library(headers OBJECT headers.cpp)
target_link_libraries(headers PRIVATE statewalk::framework)

# What the programs print is in recording.txt, which leaves out the parts that may change.
enable_testing()
add_test(NAME check_test COMMAND check_test)
foreach(name IN ITEMS guard ice_maze trails)
  string(REPLACE "_" "-" puzzle ${name})
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples
           COMMAND statewalk::statewalk solve ${puzzle} ${name}.in --expect ${name}.out
                   --plugin $<TARGET_FILE:${name}>)
endforeach()
