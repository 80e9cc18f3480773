// Counts a tracer's rays and steps; see core/gl/work_counter.hpp. In a timed frame it compiles to nothing.

#if COUNT_WORK
layout(std430, binding = 1) buffer TracerCounts { uint ioCounts[4]; };  // Rays and steps, each as a low and a high word.

uint stepsOfRay = 0u;

void addToCount(int lowWord, uint amount) {
    if (atomicAdd(ioCounts[lowWord], amount) + amount < amount) atomicAdd(ioCounts[lowWord + 1], 1u);
}

void countSteps(int steps) { stepsOfRay += uint(steps); }

// Call it when a ray has ended. It books the steps since the ray before.
void countRay() {
    addToCount(0, 1u);
    addToCount(2, stepsOfRay);
    stepsOfRay = 0u;
}
#else
void countSteps(int steps) {}
void countRay() {}
#endif
