// Boost.JSON, compiled once, so that the command needs no library for it.

#include <boost/json/src.hpp>
