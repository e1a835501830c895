find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(statewalk_framework STATIC ${sources})
add_library(statewalk::framework ALIAS statewalk_framework)
target_compile_features(statewalk_framework PUBLIC cxx_std_20)
target_include_directories(statewalk_framework
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(statewalk_framework PUBLIC Boost::headers Threads::Threads)
target_precompile_headers(statewalk_framework PRIVATE ${STATEWALK_PRECOMPILED})
# Each plugin links its own private copy of the parts that it uses.
set_target_properties(statewalk_framework PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  EXPORT_NAME framework)
_statewalk_optimise_by_default(statewalk_framework)
set_source_files_properties(src/plugin/registration.cpp PROPERTIES
  COMPILE_DEFINITIONS STATEWALK_VERSION="${PROJECT_VERSION}")
