/* Choosing among the devices, which are all alike, and letting one reach
   another's memory. */
#include "../../libgpusim/memory/textures.h"
#include "runtime.h"

static _Thread_local int chosen;
static int device_flags[MAX_DEVICES];

enum status check_device(int device)
{
    if (device >= 0 && device < settings()->devices)
        return SUCCESS;
    fail(INVALID_DEVICE, "there is no device %d%s", device,
         device > 0 && device < MAX_DEVICES ? "; gpusim --devices gives more"
                                            : "");
    return INVALID_DEVICE;
}

int chosen_device(void)
{
    return chosen;
}

int current_device(void)
{
    return sim->memory->device;
}

int turn_to_device(int device)
{
    int before = current_device();
    sim->memory->device = device;
    return before;
}

enum status cudaGetDeviceCount(int *count)
{
    return QUERY(answer_with(count, settings()->devices));
}

enum status cudaGetDevice(int *device)
{
    return QUERY(answer_with(device, chosen));
}

enum status cudaChooseDevice(int *device)
{
    return QUERY(answer_with(device, 0));
}

enum status cudaSetDevice(int device)
{
    return QUERY(check_device(device) ?: answer_with(&chosen, device));
}

static enum status set_flags(int device, int flags)
{
    if (__builtin_popcount(flags & SCHEDULE_FLAGS) > 1)
        return fail(INVALID_VALUE,
                    "its flags name more than one way to schedule");
    return check_flags((unsigned)flags, DEVICE_FLAGS)
               ?: answer_with(&device_flags[device], flags);
}

enum status cudaInitDevice(int device, int wanted, unsigned flags)
{
    return QUERY(check_device(device) ?: check_flags(flags, INIT_SETS_FLAGS) ?: flags ? set_flags(device, wanted) : SUCCESS);
}

enum status cudaSetDeviceFlags(int flags)
{
    return QUERY(set_flags(chosen, flags));
}

enum status cudaGetDeviceFlags(int *flags)
{
    return QUERY(answer_with(flags, device_flags[chosen]));
}

enum status cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    return QUERY(check_device(device) ?: check_device(peer) ?: answer_with(can, device != peer));
}

static enum status check_pair(int device, int peer)
{
    if (check_device(device) || check_device(peer))
        return INVALID_DEVICE;
    return device == peer ? fail(INVALID_DEVICE, "a device is not its own peer")
                          : SUCCESS;
}

/* Every link is of the best rank, and promises access and nothing more. */
static enum status describe_link(int *value, int attribute)
{
    if (attribute < 1 || attribute > LINK_LAST_ATTRIBUTE)
        return fail(INVALID_VALUE, "there is no attribute %d", attribute);
    return answer_with(value, attribute == LINK_ACCESS);
}

enum status cudaDeviceGetP2PAttribute(int *value, int attribute, int device,
                                      int peer)
{
    return QUERY(check_pair(device, peer) ?: describe_link(value, attribute));
}

static enum status set_peer_access(int peer, bool wanted)
{
    unsigned *peers = &sim->memory->peers[peer], own = 1u << chosen;
    if (wanted == ((*peers & own) != 0))
        return fail(wanted ? PEER_ENABLED : PEER_NOT_ENABLED,
                    "device %d %s access to device %d", chosen,
                    wanted ? "already has" : "has no", peer);
    *peers ^= own;
    return SUCCESS;
}

enum status cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    return API(check_pair(chosen, peer) ?: check_flags(flags, 0) ?: set_peer_access(peer, true));
}

enum status cudaDeviceDisablePeerAccess(int peer)
{
    return API(check_pair(chosen, peer) ?: set_peer_access(peer, false));
}

static void forget_peers(void)
{
    for (int peer = 0; peer < MAX_DEVICES; peer++)
        sim->memory->peers[peer] &= ~(1u << chosen);
    sim->memory->peers[chosen] = 0;
}

/* A fault outlasts even this. */
static enum status reset(void)
{
    wait_for_device();
    flush_device_output();
    destroy_streams();
    forget_side_streams();
    destroy_events();
    forget_queries();
    destroy_arrays();
    release_allocations();
    excuse_graphs();
    remove_textures_of(sim->memory, chosen);
    reset_variables(chosen);
    forget_peers();
    return SUCCESS;
}

enum status cudaDeviceReset(void)
{
    return QUERY(reset());
}

enum status cudaThreadExit(void)
{
    return QUERY(reset());
}
