"""What tests share: a fake clock, deals with known wins, a real server, and a bare socket."""
