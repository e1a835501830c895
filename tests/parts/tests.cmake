# Which part may include which.
find_package(Python3 3.10 COMPONENTS Interpreter)
add_test(NAME parts/includes
         COMMAND "${Python3_EXECUTABLE}" ${CMAKE_CURRENT_LIST_DIR}/includes.py ${PROJECT_SOURCE_DIR})
add_test(NAME parts/checker COMMAND "${Python3_EXECUTABLE}" -B ${CMAKE_CURRENT_LIST_DIR}/includes_test.py)
set_tests_properties(parts/includes parts/checker PROPERTIES DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
