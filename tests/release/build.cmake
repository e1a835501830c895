# cmake -DRELEASE=FOLDER -DPREFIX=FOLDER -DBUILT=FOLDER [-DOPTIONS=LIST] -P build.cmake
# Builds a release's frozen projects against PREFIX, unoptimised, and runs their own tests.
cmake_path(ABSOLUTE_PATH PREFIX)
cmake_path(ABSOLUTE_PATH RELEASE)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build_and_test source tree)
  run(${CMAKE_COMMAND} -S ${source} -B ${tree} -DCMAKE_PREFIX_PATH=${PREFIX}
      -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 --no-warn-unused-cli ${OPTIONS})
  run(${CMAKE_COMMAND} --build ${tree} --parallel 1)
  run(${CMAKE_CTEST_COMMAND} --test-dir ${tree} --output-on-failure --no-tests=error)
endfunction()

build_and_test(${RELEASE} ${BUILT}/examples)
if(EXISTS ${RELEASE}/my-puzzle)
  build_and_test(${RELEASE}/my-puzzle ${BUILT}/my-puzzle)
endif()
