#include <statewalk/plugin.hpp>

#include "rules.hpp"

STATEWALK_PLUGIN(statewalk::sokoban::Sokoban, "sokoban",
                 "Fewest pushes that put every box on a goal");
