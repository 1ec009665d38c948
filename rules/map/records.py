"""Where a compiled map game keeps each number. The header is in rules/play/header.py."""

from ludograph.rules.play import header as h

(
    LAYERS,
    # Each run of like records: its first, the address after its last, and the size of one.
    SITES,
    SITES_END,
    SITE_SIZE,
    SLOTS,
    SLOTS_END,
    SLOT_SIZE,
    BRIDGES,
    BRIDGES_END,
    BRIDGE_SIZE,
    SPARES,  # the first of the bridges that play may add
    LANE_SIZE,
    FRESH_LANE,  # a pattern for the fields of a new lane
    WEIGHT_FIELD,  # of a lane, or 0
    INCIDENT,  # the bridges at each site in turn
    SUPPLIES,  # a row for each player: the pieces set aside, then the supply for each layer
    COUNTED,  # 1, or 0 if supplies are endless
    ACTIONS,
    ACTION_COUNT,
    PHASES,
    PHASE_COUNT,
    DICE,
    STUCK,
    PATIENCE,
    PHASE,
    PHASE_TURNS,
    PASSES,
    PENDING,  # the move that waits for its dice, or -1
    FOLLOW,  # the action that must come next, or ANY_ACTION
    AGAIN,  # what the running action has asked to follow it, or NO_ACTION
) = range(h.OWN, h.OWN + 30)
ANY_ACTION, NO_ACTION = -1, -2
PASS_IF_STUCK, LOSE_IF_STUCK, END_IF_STUCK = range(3)
MISSING = -(2**31)  # in place of an attribute

# A site. One that has merged away is a copy of the site that it has become.
SURVIVOR, NUMBER, FIRST_INCIDENT, INCIDENT_END, HOME_SLOT, FIRST_SLOT = range(6)
# A slot.
OWNER, HEIGHT, PRESENT, SITE, LAYER, SLOT_FIELDS = range(6)
# Bridges and lanes have two addresses, an even one and the next, for their two directions. These differ by direction:
SOURCE = 0  # of a bridge: a site
BRIDGE = 0  # of a lane
OPEN = 2  # in how many layers it can be crossed
# These are found from the even address:
HOME_LANE, FIRST_LANE = 4, 6
LANE_OWNER, LANE_LAYER, LANE_FIELDS = 4, 5, 6

# An action: who may take it, its routines, how to draw a candidate, and working space.
(
    IN_PHASES,
    FOR_SEATS,
    FOLLOW_UP,
    LIST,
    DO,
    WINS,
    OWN_DICE,
    TEST,  # of a candidate; without one, all candidates are legal
    CANDIDATES,  # lists them or, if there is a test, the things that they are pairs of; without it, they are records:
    FIRST,
    SIZE,
    COUNT,
    BOTH_WAYS,
    LISTED,
    LISTED_END,
    RUNNING,  # how many candidates the earlier actions have
    ACTION_SIZE,
) = range(17)
# A phase.
LENGTH, UNTIL, NEXT, PHASE_SIZE = range(4)
