# statewalk-mpi, under the launcher of the MPI that it was built with.
if(NOT TARGET statewalk)
  return()
endif()

if(NOT TARGET statewalk-mpi OR NOT MPIEXEC_EXECUTABLE)
  add_test(NAME mpi/all COMMAND ${CMAKE_COMMAND} -E echo "skipped: there is no MPI")
  set_tests_properties(mpi/all PROPERTIES SKIP_REGULAR_EXPRESSION "skipped")
  return()
endif()

add_test_plugin(mpi_puzzles mpi/puzzles.cpp)
set_target_properties(mpi_puzzles PROPERTIES LIBRARY_OUTPUT_DIRECTORY plugins)

foreach(group IN ITEMS Answers Limits Refusals Faults Source)
  string(TOLOWER mpi/${group} name)
  add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B ${CMAKE_CURRENT_LIST_DIR}/ranks_test.py
           ${MPIEXEC_EXECUTABLE} $<TARGET_FILE_DIR:statewalk-mpi> $<TARGET_FILE:mpi_puzzles> ${group})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${same_compiler}" DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
endforeach()
