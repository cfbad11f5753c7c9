#pragma once

#include "geo/positions.h"
