set_source_files_properties(slips/index_test.cpp PROPERTIES
  COMPILE_OPTIONS "-O0;-UNDEBUG" SKIP_PRECOMPILE_HEADERS ON)

# `.ci/run all` does this with g++ and with clang.
find_package(Python3 3.10 COMPONENTS Interpreter)
add_test(NAME slips/errors
         COMMAND "${Python3_EXECUTABLE}" ${CMAKE_CURRENT_LIST_DIR}/errors.py
                 ${PROJECT_SOURCE_DIR}/docs/examples/ice_maze.cpp ${CMAKE_CXX_COMPILER} -std=c++20
                 "-I$<JOIN:$<TARGET_PROPERTY:statewalk_framework,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)
set_tests_properties(slips/errors PROPERTIES DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
