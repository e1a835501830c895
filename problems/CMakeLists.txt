# Every folder here is a puzzle. An object library, so that the linker keeps the registrations.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
if(sources)
  add_library(statewalk_problems OBJECT ${sources})
  target_link_libraries(statewalk_problems PUBLIC statewalk::framework)
  _statewalk_compile_alike(statewalk_problems)
endif()
