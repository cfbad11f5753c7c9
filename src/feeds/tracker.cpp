#include "feeds/tracker.h"
