# The door to team.pxd, included by _search.pyx.


@cython.final
cdef class Team:
    """Searchers that divide their work until `disband`. Only the first one's answers count.

    Make and disband it only while none of them is searching.
    """

    cdef News* news
    cdef uint64_t* heard
    cdef uint64_t claims[1 << CLAIM_BITS]
    cdef tuple members

    def __cinit__(self, tuple members not None):
        cdef Searcher searcher
        cdef int size = len(members), place
        self.members = ()
        if len(set(members)) < size or any([(<Searcher?>one).team is not None for one in members]):
            raise ValueError("a searcher can be in only one team")
        self.news, self.heard = <News*>malloc(size * sizeof(News)), <uint64_t*>calloc(size * size, sizeof(uint64_t))
        if self.news == NULL or self.heard == NULL:
            raise MemoryError
        self.members = members
        cdef bint is_large = size > 4  # Then each thread has more news to read, and the work must be cut finer.
        for place, searcher in enumerate(members):
            self.news[place].count, searcher.team = 0, self
            searcher.search.member = Member(
                team_size=size, place=place, news_from=8 if is_large else 6, claims_from=9 if is_large else 11,
                news=self.news, heard=&self.heard[place * size], next_look=0, claims=&self.claims[0],
            )

    def __dealloc__(self):
        free(self.news)
        free(self.heard)

    def disband(self):
        cdef Searcher searcher
        for searcher in self.members:
            searcher.team, searcher.search.member.team_size = None, 0
        self.members = ()
