/* Stands in for glibc's header, so that uint64_t is a long long, as on macOS and 32-bit systems. */
#pragma once
#include <bits/types.h>

typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned long long uint64_t;
