cmake_minimum_required(VERSION 3.25)
project(my-puzzle LANGUAGES CXX)

find_package(statewalk 1.0 REQUIRED)
statewalk_add_plugin(my-puzzle my-puzzle.cpp)

enable_testing()
set(plugin --plugin $<TARGET_FILE:my-puzzle>)
add_test(NAME sample WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND statewalk::statewalk solve my-puzzle sample.in --expect sample.out ${plugin})
# On generated cases: are the pruners sound, is the heuristic admissible, does undo undo?
add_test(NAME check COMMAND statewalk::statewalk check my-puzzle ${plugin})
