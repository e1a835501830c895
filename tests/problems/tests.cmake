# The sliding tiles' rules and tables are also tested from within.
if(TARGET problems_sliding_tiles_test)
  set(tiles ${PROJECT_SOURCE_DIR}/problems/sliding-tiles)
  target_sources(problems_sliding_tiles_test PRIVATE
                 ${tiles}/frame.cpp ${tiles}/pattern.cpp ${tiles}/patterns.cpp)
  target_include_directories(problems_sliding_tiles_test PRIVATE ${PROJECT_SOURCE_DIR}/problems)
endif()
