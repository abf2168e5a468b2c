# The door to team.pxd, included by _search.pyx.


@cython.final
cdef class Team:
    """Searchers that share a table until `disband`. Each lends most of its own memory, so the team needs none.

    Make and disband it only while none of them is searching. `hands` says which deal they are to work on.
    """

    cdef Shared shared
    cdef tuple members

    def __cinit__(self, tuple members not None, tuple hands not None):
        cdef Searcher member
        cdef Cards first_hand = hands[0], second_hand = hands[1]
        self.members = ()
        if len(set(members)) < len(members) or any([(<Searcher?>one).team is not None for one in members]):
            raise ValueError("a searcher can be in only one team")
        self.shared.parts = <Part**>malloc(len(members) * PARTS_EACH * sizeof(Part*))
        if self.shared.parts == NULL:
            raise MemoryError
        self.members = members
        for member in members:
            lend_parts(member, first_hand, second_hand)
            member.team, member.search.shared = self, &self.shared
            for i in range(PARTS_EACH):
                self.shared.parts[self.shared.part_count] = &member.parts[i]
                self.shared.part_count += 1

    def __dealloc__(self):
        free(self.shared.parts)

    def disband(self):
        cdef Searcher member
        for member in self.members:
            member.team, member.search.shared = None, NULL
            member.search.table.capacity, member.nodes_in_team = member.capacity, member.search.limits.nodes
        self.members = ()


cdef void lend_parts(Searcher member, Cards first_hand, Cards second_hand) noexcept:
    """Cut a searcher's memory into its own table and its parts. They stay filled for more work on the same deal."""
    cdef Table* own = &member.search.table
    cdef size_t size = member.capacity // (PARTS_EACH + 1)
    cdef bint overwritten = member.search.limits.nodes != member.nodes_in_team or member.nodes_in_team == 0
    cdef int i
    own.capacity = size
    if member.turn_to(first_hand, second_hand) or overwritten:
        clear(own)
        for i in range(PARTS_EACH):
            member.parts[i].table.cells, member.parts[i].table.capacity = own.cells + (i + 1) * size, size
            clear(&member.parts[i].table)
