# What an author meets first. installed.sh does the rest, from .ci/run.
if(NOT TARGET statewalk)
  return()
endif()

add_test(NAME package/missing-apply
         COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/missing_member.sh
                 ${PROJECT_SOURCE_DIR}/docs/examples/ice_maze.cpp apply ${CMAKE_CXX_COMPILER} -std=c++20
                 "-I$<JOIN:$<TARGET_PROPERTY:statewalk_framework,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)

add_test(NAME package/new COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/new.sh $<TARGET_FILE:statewalk>)
set_tests_properties(package/new PROPERTIES ENVIRONMENT "${same_compiler}")
