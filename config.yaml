# Tafelrunde's configuration. Every key is optional, and the values here are the defaults.
# Flags on the command line beat this file. Paths count from the folder that it is in.
# docs/configuration.md has the details.

name: Tafelrunde              # shown in the greeting
contact: null                 # how players reach you, such as vorstand@example.org
timezone: Europe/Berlin       # of the dates that players read and type

texts:                        # text files that everyone can read, also before the login
  imprint: null
  privacy: null               # 'tafelrunde privacy-notice' prints one to start from
  rules: null
  news: null                  # shown once at the login whenever it has changed

listen:
  host: 127.0.0.1             # this machine only; 0.0.0.0 opens the server to the network
  port: 4000                  # 0 picks a free port

tls:                          # telnet over TLS on a second port, on when both files are named
  port: 4001
  certificate: null           # PEM file with the certificate chain
  key: null                   # PEM file with the private key

web:                          # the page for browsers; HTTPS if tls names a certificate
  host: 127.0.0.1             # this machine only, whatever listen.host says
  port: auto                  # the telnet port plus 80; null: off
  public_url: null            # needed under a host name, such as https://example.org/spiel/
  origins: []                 # other sites whose pages may connect

ssh:                          # on listen.host
  port: null                  # null: off

data_dir: data                # the database and the admin socket

idle:                         # fractions are allowed
  warn_seconds: 60            # a player who was asked to act is warned after this long
  kick_seconds: 120           # ... and removed from the game after this long
  disconnect_seconds: 7200    # a connection that sends no line is warned, then closed; 0: never
  grace_seconds: 300          # extra time to return to a game after the server has started
  room_seconds: 60            # an opened room closes when empty and without a game for this long

bots:
  delay_seconds: 1.0          # the pause before a bot acts, so that people can follow

limits:                       # 0 means no limit
  connections: 12000
  connections_per_address: 20
  commands_per_second: 20     # for each connection; 0 lifts the chat rate too
  queued_commands: 200        # lines of one connection that wait for their turn
  line_length: 1024
  bytes_per_second: 65536     # input from one connection
  output_bytes: 1048576       # output held for a client that does not read
  login_seconds: 180          # time at the login prompt
  new_accounts_per_hour: 10   # for each address
  wrong_passwords: 3          # for each address; from then on, its logins wait
  concurrent_hashes: 1        # passwords that are hashed at the same time
  queued_hashes: 500          # passwords that wait to be hashed
  rooms: 10000                # rooms in all; beyond them, 'eroeffne' is refused
  rooms_per_player: 3         # rooms that one player may have open
  chats_per_minute: 120
  shouts_per_minute: 6        # 'rufe'
  tips_per_minute: 10         # 'tipp'
  analyses_per_hour: 30       # games that 'analyse' has not seen before
  signups_per_minute: 60      # 'mitspielen', 'bot' and the like
  actions_per_game: 20000     # a longer game ends without a result
  work_percent: 20            # of the server's time, for each address
  connects_per_minute: 600    # for each address
  logins_per_minute: 120      # for each address
  stored_kb_per_hour: 1000    # games that one address starts
  reports_per_hour: 10        # 'melde'

access:
  guests: true
  new_accounts: true
  plain_telnet: true          # false: the plain port only names the other ways in

proxy:
  trusted: []                 # addresses or networks that name their client

backups:                      # in the data folder
  every_hours: 24             # 0: none
  keep: 7

mail:                         # reminders and forgotten passwords; see docs/operating.md
  host: null                  # your SMTP server; null: no mail
  port: 587                   # 465 speaks TLS from the start, any other port STARTTLS
  user: null
  password_file: null         # a file with that user's password
  sender: null                # such as Tafelrunde <spiel@example.org>

push:                         # the hosts to which Web Push may go; []: no push
  services: [fcm.googleapis.com, "*.push.services.mozilla.com", "*.push.apple.com", "*.notify.windows.com"]

metrics:                      # for Prometheus
  host: 127.0.0.1
  port: null                  # null: off

# Weekly tournaments, such as
#   - {name: Freitagsrunde, game: eladin, weekday: friday, time: "19:30", rounds: 3}
tournaments: []

# The permanent rooms. `id` is what players type after 'gehe', and `game` is the Python module
# that holds the game. A room may also have a `description`, and `settings` for its game.
rooms:
  - {id: eladin, name: Eladin-Stube, game: eladin}
  - {id: druiden, name: Steinkreis, game: druiden}
