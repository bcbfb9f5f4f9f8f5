// DetourCrowd, set up as in its demo but for the neighbour range and the choice of quality.

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

#include "driver.h"

namespace {

// In radii. A longer neighbour range makes its step slower.
constexpr float NEIGHBOUR_RANGE = 4, SHORTCUT_RANGE = 30;

struct Sampling {
    unsigned char divisions, rings, depth;
};

// The demo's low, medium, good and high.
constexpr Sampling QUALITIES[] = {{5, 2, 1}, {5, 2, 2}, {7, 2, 3}, {7, 3, 3}};

void set_avoidance(dtCrowd& crowd, const Sampling& sampling) {
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = sampling.divisions;
    avoidance.adaptiveRings = sampling.rings;
    avoidance.adaptiveDepth = sampling.depth;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
}

dtCrowdAgentParams configure(const Gait& gait) {
    dtCrowdAgentParams agent{};
    agent.radius = gait.radius;
    agent.height = gait.height;
    agent.maxSpeed = gait.speed;
    agent.maxAcceleration = gait.acceleration;
    agent.collisionQueryRange = NEIGHBOUR_RANGE * gait.radius;
    agent.pathOptimizationRange = SHORTCUT_RANGE * gait.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                        DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

} // namespace

dtCrowd* crowd_new(Mesh* mesh, const Gait* gait, const float* starts, int count) {
    if (gait->quality < 0 || gait->quality >= int(std::size(QUALITIES))) return nullptr;
    Owned<dtCrowd> crowd{dtAllocCrowd(), dtFreeCrowd};
    // Its grid of neighbours has four entries an agent, and numbers them in 16 bits.
    if (4 * count >= 0xffff || !crowd->init(count, gait->radius, mesh->detour.get()))
        return nullptr;
    set_avoidance(*crowd, QUALITIES[gait->quality]);
    const dtCrowdAgentParams agent = configure(*gait);
    for (int i = 0; i < count; ++i)
        if (crowd->addAgent(starts + 3 * i, &agent) != i ||
            crowd->getAgent(i)->state != DT_CROWDAGENT_STATE_WALKING)
            return nullptr;
    return crowd.release();
}

void crowd_free(dtCrowd* crowd) { dtFreeCrowd(crowd); }

bool crowd_order(dtCrowd* crowd, const float* goals, const float* reach) {
    for (int i = 0; i < crowd->getAgentCount(); ++i) {
        dtPolyRef polygon = 0;
        float goal[3];
        crowd->getNavMeshQuery()->findNearestPoly(goals + 3 * i, reach, crowd->getFilter(0),
                                                  &polygon, goal);
        if (!crowd->requestMoveTarget(i, polygon, goal)) return false;
    }
    return true;
}

void crowd_step(dtCrowd* crowd, float dt) { crowd->update(dt, nullptr); }

void crowd_look(dtCrowd* crowd, Sighting* sightings) {
    for (int i = 0; i < crowd->getAgentCount(); ++i) {
        const dtCrowdAgent& agent = *crowd->getAgent(i);
        dtVcopy(sightings[i].position, agent.npos);
        sightings[i].speed = dtVlen(agent.vel);
        sightings[i].has_path = agent.targetState == DT_CROWDAGENT_TARGET_VALID;
    }
}
