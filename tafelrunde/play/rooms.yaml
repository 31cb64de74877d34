# The rooms of a server whose config names none.
- {id: eladin, name: Eladin-Stube, game: eladin}
- {id: druiden, name: Steinkreis, game: druiden}
