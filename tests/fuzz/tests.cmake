# libFuzzer programs, built by the target `fuzz`. Each test is a short run from a fixed seed; for a
# long one, start the program by hand with a folder for its corpus.
set(can_fuzz OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  set(can_fuzz ON)
endif()
option(STATEWALK_FUZZ "Build the fuzzers (needs clang)" ${can_fuzz})
if(NOT STATEWALK_FUZZ)
  return()
endif()

# The reader once more, with coverage feedback. The linker takes these objects before the library's.
file(GLOB reader_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/framework/src/judge/*.cpp)
add_library(fuzzed_reader OBJECT ${reader_sources})
target_include_directories(fuzzed_reader PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
target_compile_options(fuzzed_reader PUBLIC -O1 -fsanitize=fuzzer-no-link)
target_link_libraries(fuzzed_reader PUBLIC statewalk::framework)

file(GLOB samples ${PROJECT_SOURCE_DIR}/problems/*/sample.in ${PROJECT_SOURCE_DIR}/tests/data/faults/*.*)
list(JOIN samples "," samples)
add_custom_target(fuzz)

function(add_fuzzer name)
  add_executable(fuzz_${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzzed_reader ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzz fuzz_${name})
  add_test(NAME fuzz/${name} COMMAND fuzz_${name} -seed=1 -max_total_time=15 -max_len=300
           -len_control=0 -print_funcs=0
           -dict=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/judge.dict -seed_inputs=${samples})
endfunction()

add_fuzzer(reader)
if(TARGET statewalk_problems)
  # The puzzles' own readers, with coverage feedback too.
  set(own_readers sliding-tiles/board_reader.cpp sokoban/collection.cpp sokoban/drawing.cpp
                  sokoban/slc.cpp)
  list(TRANSFORM own_readers PREPEND ${PROJECT_SOURCE_DIR}/problems/)
  set_source_files_properties(${own_readers} TARGET_DIRECTORY statewalk_problems PROPERTIES
    COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
  add_fuzzer(puzzles statewalk_problems)
endif()
