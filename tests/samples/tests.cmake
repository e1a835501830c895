# Input files with their answers beside them, run through the driver.
if(NOT TARGET statewalk)
  return()
endif()

# problems/PUZZLE/NAME.in is the test samples/PUZZLE/NAME, if there is a NAME.out.
# The same goes for other people's data, which is kept beside the checkout.
function(add_samples group folder)
  file(GLOB answers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*/*.out)
  list(FILTER answers EXCLUDE REGEX "/(korf100|microban)\\.out$")  # Slow: see the benchmarks.
  foreach(answer IN LISTS answers)
    string(REGEX REPLACE "\\.out$" "" name ${answer})
    cmake_path(GET answer PARENT_PATH puzzle)
    string(REPLACE "_" "-" puzzle ${puzzle})
    add_test(NAME ${group}/${name} COMMAND ${compare} ${folder}/${answer}
             $<TARGET_FILE:statewalk> solve ${puzzle} ${folder}/${name}.in)
    if(group STREQUAL "samples")
      add_flags_test(${name} ${puzzle} ${folder}/${name}.in)
    endif()
  endforeach()
endfunction()

add_samples(samples ${PROJECT_SOURCE_DIR}/problems)

# The `output` of belt reads the path of follow(). The move of hex wraps round, and its generator
# needs no header of its own.
foreach(name IN ITEMS belt hex)
  set(stem ${PROJECT_SOURCE_DIR}/tests/data/faults/puzzles/${name})
  add_test_plugin(${name}_plugin ${stem}.cpp)
  target_compile_options(${name}_plugin PRIVATE -w)
  set(puzzle ${name} ${stem}.in --plugin $<TARGET_FILE:${name}_plugin>)
  add_test(NAME samples/${name} COMMAND ${compare} ${stem}.out $<TARGET_FILE:statewalk> solve ${puzzle})
  add_flags_test(${name} ${puzzle})
endforeach()

cmake_path(SET public NORMALIZE ${PROJECT_SOURCE_DIR}/../shared/data/public)
if(EXISTS ${public})
  add_samples(public ${public})
else()
  add_test(NAME public/data COMMAND ${CMAKE_COMMAND} -E echo "skipped: there is no ${public}")
  set_tests_properties(public/data PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()

function(add_data_sets subcommand puzzle)
  foreach(name IN LISTS ARGN)
    set(stem ${PROJECT_SOURCE_DIR}/tests/data/${name})
    add_test(NAME data/${name} COMMAND ${compare} ${stem}.out
             $<TARGET_FILE:statewalk> ${subcommand} ${puzzle} ${stem}.in)
  endforeach()
endfunction()

add_data_sets(solve robot-motion robot-judge)
add_data_sets(solve tempter tempter-judge tempter-hard-7 tempter-hard-10 tempter-hard-14
              tempter-planted tempter-rooms)
add_data_sets(count tempter tempter-counts)
