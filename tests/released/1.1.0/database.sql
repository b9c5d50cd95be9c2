BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE bars (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	pending BOOLEAN NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "bars" VALUES(1152921504606847076,2305843009213693974,0);
CREATE TABLE bests (
	guild_id BIGINT NOT NULL, 
	variant TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	total INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, variant, user_id)
);
INSERT INTO "bests" VALUES(1152921504606846976,'base',2305843009213693952,0);
INSERT INTO "bests" VALUES(1152921504606846976,'base',2305843009213693953,-6);
INSERT INTO "bests" VALUES(1152921504606847076,'base',2305843009213693972,-10);
INSERT INTO "bests" VALUES(1152921504606847076,'base',2305843009213693973,-9);
CREATE TABLE cards (
	game_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	PRIMARY KEY (game_id, channel_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE cup_entrants (
	cup_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT, 
	name TEXT NOT NULL, 
	out TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	"group" INTEGER NOT NULL, 
	PRIMARY KEY (cup_id, number), 
	FOREIGN KEY(cup_id) REFERENCES cups (id) ON DELETE CASCADE
);
INSERT INTO "cup_entrants" VALUES(1,1,2305843009213693972,'Di','',1,0);
INSERT INTO "cup_entrants" VALUES(1,2,2305843009213693973,'さくら','',2,0);
CREATE TABLE cup_matches (
	cup_id INTEGER NOT NULL, 
	stage INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	sides TEXT NOT NULL, 
	game_id INTEGER, 
	corrected BOOLEAN NOT NULL, 
	PRIMARY KEY (cup_id, stage, number), 
	FOREIGN KEY(cup_id) REFERENCES cups (id) ON DELETE CASCADE
);
INSERT INTO "cup_matches" VALUES(1,1,1,'[{"player": 1, "outcome": "", "score": 0, "errors": 0}, {"player": 2, "outcome": "", "score": 0, "errors": 0}]',11,0);
CREATE TABLE cups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	starts_at BIGINT, 
	alarm_at BIGINT, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	prize TEXT NOT NULL, 
	threads TEXT NOT NULL, 
	pace INTEGER NOT NULL, 
	stages INTEGER NOT NULL, 
	stage INTEGER NOT NULL, 
	bracket_from INTEGER NOT NULL, 
	champion INTEGER, 
	paused BOOLEAN NOT NULL, 
	makes_threads BOOLEAN NOT NULL
);
INSERT INTO "cups" VALUES(1,1152921504606847076,1152921504606847077,1728000000,0,'Winter cup','knockout','base','closing','null','[]',86400,1,1,1,NULL,0,0);
CREATE TABLE dailies (
	day INTEGER NOT NULL, 
	deal TEXT NOT NULL, 
	expert INTEGER, 
	PRIMARY KEY (day)
);
INSERT INTO "dailies" VALUES(20000,'["RR.. RR.. HHH. HRHRo", "H.H. RR.. R.R. HR..", "RR.. HH.. HHH. H.R.", "HH.. HH.. H.H. H.R.", "RRR. HHH. R.R. HRHRo", "H.H. RRR. HH.. H.R.", "H.H. H.H. RRR. H.R."]',NULL);
CREATE TABLE dice_cards (
	code TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	posted_at BIGINT NOT NULL, language TEXT DEFAULT 'en' NOT NULL, 
	PRIMARY KEY (code, channel_id), 
	FOREIGN KEY(code) REFERENCES dice_codes (code) ON DELETE CASCADE
);
CREATE TABLE dice_codes (
	code TEXT NOT NULL, 
	dice TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	longest TEXT NOT NULL, 
	deal TEXT NOT NULL, 
	place_id BIGINT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "dice_codes" VALUES('5WY54-5PHXV','bbe8c0e9e4d2ea88ed9a5cd09c127a38','base','classic','["RR.. RRR. HHH. H.R.", "HH.. H.H. RRR. HR..", "H.H. RRR. HH.. HR..", "HH.. HHH. R.R. HRHRo", "H.H. HH.. RRR. H.R.", "H.H. RR.. RRR. H.R.", "RR.. RRR. H.H. HRHRo"]',1152921504606847076);
CREATE TABLE dice_entrants (
	code TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	entered_at BIGINT NOT NULL, 
	PRIMARY KEY (code, user_id), 
	FOREIGN KEY(code) REFERENCES dice_codes (code) ON DELETE CASCADE
);
INSERT INTO "dice_entrants" VALUES('5WY54-5PHXV',2305843009213693972,'Di',1728000000);
CREATE TABLE entries (
	guild_id BIGINT NOT NULL, 
	day INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, checked_at BIGINT DEFAULT '0' NOT NULL, gone BOOLEAN DEFAULT 0 NOT NULL, struck BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, day, user_id)
);
INSERT INTO "entries" VALUES(1152921504606846976,20000,2305843009213693953,'Ben',0,0,0);
CREATE TABLE first_attempts (
	user_id BIGINT NOT NULL, 
	dice TEXT NOT NULL, 
	game_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, dice), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "first_attempts" VALUES(2305843009213693972,'bbe8c0e9e4d2ea88ed9a5cd09c127a38',9);
INSERT INTO "first_attempts" VALUES(2305843009213693973,'bbe8c0e9e4d2ea88ed9a5cd09c127a38',9);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	longest TEXT NOT NULL, 
	hold TEXT NOT NULL, 
	trouble TEXT NOT NULL, 
	guild_id BIGINT, 
	channel_id BIGINT NOT NULL, 
	host_id BIGINT, 
	created_at BIGINT NOT NULL, 
	clock_from BIGINT NOT NULL, 
	deadline BIGINT, 
	think_at BIGINT, 
	alarm_at BIGINT, 
	rules_version INTEGER NOT NULL, 
	most_seats INTEGER NOT NULL, 
	day INTEGER, 
	rematch_id INTEGER, 
	round INTEGER NOT NULL, 
	pace INTEGER, 
	time_left INTEGER, 
	hints BOOLEAN NOT NULL, 
	reminded BOOLEAN NOT NULL, 
	rolls TEXT NOT NULL, 
	deal TEXT NOT NULL
, parent_id BIGINT, round_opened_at BIGINT DEFAULT '0' NOT NULL, active_at BIGINT DEFAULT '0' NOT NULL, last_clock TEXT DEFAULT '' NOT NULL, proposal TEXT DEFAULT 'null' NOT NULL, news TEXT DEFAULT '[]' NOT NULL, waiting_since BIGINT, setup TEXT DEFAULT '{}' NOT NULL, starts_at BIGINT, cup_id INTEGER);
INSERT INTO "games" VALUES(1,'table','finished','base','classic','','',1152921504606846976,1152921504606846977,2305843009213693952,1728000000,1728000000,NULL,NULL,NULL,1,6,NULL,NULL,7,86400,NULL,0,0,'["R.R. R.R. H.H. HR..", "RR.. R.R. R.R. HR..", "R.R. HHH. RR.. H.R.", "RR.. HH.. HHH. H.R.", "H.H. RR.. HHH. H.R.", "RRR. RR.. HH.. HR..", "H.H. RRR. H.H. HR.."]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(2,'table','playing','lava','revisit','','',1152921504606846976,1152921504606846977,2305843009213693952,1728000000,1728000000,1728086400,NULL,1728064800,1,6,NULL,NULL,4,86400,NULL,0,0,'["HHH. R.R. RR.. HRHRo L.L. LLL.", "HHH. RR.. RRR. H.R. HLH. LLL.", "R.R. RR.. HHH. HRHRo HLH. LL..", "H.H. RRR. R.R. HR.. RLR. RLR."]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(3,'table','playing','meteor','revisit','','',1152921504606846976,1152921504606846977,2305843009213693952,1728000000,1728000000,1728086400,NULL,1728064800,1,6,NULL,NULL,4,86400,NULL,0,0,'["H.H. RR.. R.R. HR.. E3", "HHH. RRR. H.H. H.R. *1", "HH.. HH.. RR.. HRHRo N1", "HHH. RR.. R.R. HRHRo S2"]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(4,'solo','playing','base','classic','','',1152921504606846976,1152921504606846977,2305843009213693954,1728000000,0,NULL,NULL,NULL,1,6,NULL,NULL,2,NULL,NULL,0,0,'["HHH. RRR. H.H. H.R.", "HHH. RR.. HH.. H.R."]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,NULL);
INSERT INTO "games" VALUES(5,'daily','playing','base','classic','','',1152921504606846976,1152921504606846977,2305843009213693953,1728000000,0,NULL,NULL,NULL,1,1,20000,NULL,2,NULL,NULL,0,0,'["RR.. RR.. HHH. HRHRo", "H.H. RR.. R.R. HR.."]','["RR.. RR.. HHH. HRHRo", "H.H. RR.. R.R. HR..", "RR.. HH.. HHH. H.R.", "HH.. HH.. H.H. H.R.", "RRR. HHH. R.R. HRHRo", "H.H. RRR. HH.. H.R.", "H.H. H.H. RRR. H.R."]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,NULL);
INSERT INTO "games" VALUES(6,'table','lobby','base','classic','','',1152921504606846976,1152921504606846977,2305843009213693954,1728000000,1728000000,1728259200,NULL,1728259200,1,6,NULL,NULL,0,NULL,NULL,0,0,'[]','[]',NULL,0,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,NULL);
INSERT INTO "games" VALUES(7,'table','playing','rivers','classic','','',1152921504606846976,1152921504606846977,2305843009213693952,1728000000,1728000000,1728086400,NULL,1728064800,1,6,NULL,NULL,2,86400,NULL,1,0,'["RRR. R.R. RRR. H.R. VV.. VHVH", "HH.. HH.. RRR. H.R. V.V. VHVH"]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(8,'table','playing','lakes','classic','','',1152921504606846976,1152921504606846977,2305843009213693952,1728000000,1728000000,1728086400,NULL,1728064800,1,6,NULL,NULL,2,86400,NULL,1,0,'["HHH. R.R. R.R. HR.. RWWH RWWH", "HHH. H.H. HHH. H.R. W... H.W."]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(9,'table','finished','base','classic','','',1152921504606847076,1152921504606847077,2305843009213693972,1728000000,1728000000,NULL,NULL,NULL,1,6,NULL,NULL,7,86400,NULL,0,0,'["RR.. RRR. HHH. H.R.", "HH.. H.H. RRR. HR..", "H.H. RRR. HH.. HR..", "HH.. HHH. R.R. HRHRo", "H.H. HH.. RRR. H.R.", "H.H. RR.. RRR. H.R.", "RR.. RRR. H.H. HRHRo"]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(10,'table','finished','base','classic','','',1152921504606847076,1152921504606847077,2305843009213693972,1728000000,1728000000,NULL,NULL,NULL,1,6,NULL,NULL,7,86400,NULL,0,0,'["H.H. RRR. HH.. H.R.", "RR.. H.H. R.R. HRHRo", "HHH. H.H. H.H. H.R.", "H.H. HH.. HH.. HR..", "H.H. R.R. HH.. HR..", "H.H. RRR. H.H. H.R.", "R.R. RR.. H.H. HR.."]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "", "titled_by": null, "admission": "open", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": true, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 1728000060}',NULL,NULL);
INSERT INTO "games" VALUES(11,'cup','playing','base','classic','closing','',1152921504606847076,1152921504606847077,NULL,1728000000,1728000000,NULL,NULL,NULL,1,6,NULL,NULL,2,86400,NULL,0,0,'["H.H. HH.. H.H. HR..", "HHH. HHH. R.R. H.R."]','[]',NULL,1728000000,1728000000,'','null','[]',NULL,'{"title": "Winter cup", "titled_by": null, "admission": "invited", "invited": [], "declined": false, "starts_when_full": false, "late_joins": false, "holidays": false, "own_thread": false, "role_called": false, "edition": 0, "host_told_at": 0}',NULL,1);
CREATE TABLE heard (
	id BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE ladders (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	rated_games INTEGER NOT NULL, 
	months INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	ends_at BIGINT, 
	channel_id BIGINT, 
	alarm_at BIGINT, 
	stale TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "ladders" VALUES(1152921504606846976,1,1,0,0,NULL,NULL,NULL,'[]');
INSERT INTO "ladders" VALUES(1152921504606847076,2,2,0,1,NULL,NULL,NULL,'[]');
CREATE TABLE languages (
	owner TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	chosen TEXT NOT NULL, 
	in_discord TEXT NOT NULL, 
	PRIMARY KEY (owner, id)
);
INSERT INTO "languages" VALUES('person',2305843009213693973,'ja','en');
CREATE TABLE members (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, checked_at BIGINT DEFAULT '0' NOT NULL, gone BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "members" VALUES(1152921504606846976,2305843009213693952,'Ada',2.76353894931404973087e+01,8.06590141354368,1,1,0,0);
INSERT INTO "members" VALUES(1152921504606846976,2305843009213693953,'Ben',2.23646105068595026912e+01,8.06590141354368,1,0,0,0);
INSERT INTO "members" VALUES(1152921504606847076,2305843009213693972,'Di',25.0,8.33333333333333392545e+00,0,0,0,0);
INSERT INTO "members" VALUES(1152921504606847076,2305843009213693973,'さくら',25.0,8.33333333333333392545e+00,0,0,0,0);
CREATE TABLE moderation_log (
	guild_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	moderator_id BIGINT, 
	player_id BIGINT, 
	deed TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	subject INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, number)
);
INSERT INTO "moderation_log" VALUES(1152921504606847076,1,1728000000,2305843009213693961,NULL,'void','A second account',10);
INSERT INTO "moderation_log" VALUES(1152921504606847076,2,1728000000,2305843009213693961,NULL,'close_season','',1);
INSERT INTO "moderation_log" VALUES(1152921504606847076,3,1728000000,2305843009213693961,2305843009213693974,'bar','',0);
CREATE TABLE opened (
	user_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	game_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, channel_id)
);
INSERT INTO "opened" VALUES(2305843009213693952,1152921504606846977,8);
INSERT INTO "opened" VALUES(2305843009213693953,1152921504606846977,8);
INSERT INTO "opened" VALUES(2305843009213693954,1152921504606846977,6);
INSERT INTO "opened" VALUES(2305843009213693972,1152921504606847077,11);
INSERT INTO "opened" VALUES(2305843009213693973,1152921504606847077,11);
CREATE TABLE past_ratings (
	guild_id BIGINT NOT NULL, 
	season INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, season, user_id)
);
INSERT INTO "past_ratings" VALUES(1152921504606847076,1,2305843009213693972,2.23646105068595026912e+01,8.06590141354368,1,0);
INSERT INTO "past_ratings" VALUES(1152921504606847076,1,2305843009213693973,2.76353894931404973087e+01,8.06590141354368,1,1);
CREATE TABLE people (
	user_id BIGINT NOT NULL, 
	notify TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	quiet_from INTEGER, 
	quiet_to INTEGER, 
	text_boards BOOLEAN NOT NULL, 
	offered_tutorial BOOLEAN NOT NULL, holidays TEXT DEFAULT '[]' NOT NULL, quiet_since BIGINT DEFAULT '0' NOT NULL, alarm_at BIGINT, challenges BOOLEAN DEFAULT 1 NOT NULL, declined_until BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "people" VALUES(2305843009213693952,'dm','Asia/Tokyo',1320,420,0,0,'[]',1728000000,NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693953,'channel','',NULL,NULL,0,0,'[]',0,NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693954,'channel','',NULL,NULL,0,0,'[]',0,NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693972,'channel','',NULL,NULL,0,0,'[]',0,NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693973,'channel','',NULL,NULL,0,0,'[]',0,NULL,1,0);
INSERT INTO "people" VALUES(2305843009213693974,'channel','',NULL,NULL,0,0,'[[1728000000, 1728432000]]',0,NULL,1,0);
CREATE TABLE posts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	queue BIGINT NOT NULL, 
	due_at BIGINT, 
	tried_at BIGINT, 
	leased_until BIGINT NOT NULL, 
	message_id BIGINT, 
	sent_at BIGINT NOT NULL, 
	edited_at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	nonce TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	attempts INTEGER NOT NULL, 
	direct BOOLEAN NOT NULL, 
	users TEXT NOT NULL, 
	detail JSON NOT NULL
, owner TEXT DEFAULT 'game' NOT NULL, shown TEXT DEFAULT '' NOT NULL, spent BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "posts" VALUES(1,1,1728000000,NULL,0,NULL,0,0,'lobby','f2f54fb2274fd114c03421bf',0,16,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(2,1,1728000000,NULL,0,NULL,0,0,'alert','1cac341efb392c2611c5d252',0,15,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(3,1,1728000000,NULL,0,NULL,0,0,'round','7e24b8b70a89bf370db3aedd',1,14,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(4,1,1728000000,NULL,0,NULL,0,0,'round','34c053e83f8d8b163b0a1e8d',2,12,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(5,1,1728000000,NULL,0,NULL,0,0,'round','4047d5918a40ed902ace9eff',3,10,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(6,1,1728000000,NULL,0,NULL,0,0,'round','b17d1dd9be62729c1d72a122',4,8,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(7,1,1728000000,NULL,0,NULL,0,0,'round','3716582c1050bfa2eefece39',5,6,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(8,1,1728000000,NULL,0,NULL,0,0,'round','f88a82fda28d68c8ccf52e1f',6,4,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(9,1,1728000000,NULL,0,NULL,0,0,'round','5a7079b4bab42e2579093a9e',7,2,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(10,1,1728000000,NULL,0,NULL,0,0,'result','c29713940f27357091eceab2',7,0,0,0,'[2305843009213693952]','{"event": "finished"}','game','',0);
INSERT INTO "posts" VALUES(11,2,1728000000,NULL,0,NULL,0,0,'lobby','869877343955dcae6aa088be',0,8,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(12,2,1728000000,NULL,0,NULL,0,0,'alert','6841d5b6b145094cddc75af7',0,7,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(13,2,1728000000,NULL,0,NULL,0,0,'round','857a645d566688f50384cc91',1,6,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(14,2,1728000000,NULL,0,NULL,0,0,'round','b41ff79f912b6a241b6191a2',2,4,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(15,2,1728000000,NULL,0,NULL,0,0,'round','70b8718579906f16f842968d',3,2,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(16,2,1728000000,NULL,0,NULL,0,0,'round','fa7981922b1bb6bdfbf69ad0',4,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(17,3,1728000000,NULL,0,NULL,0,0,'lobby','7cbcc9fb849474a1f54d91b0',0,8,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(18,3,1728000000,NULL,0,NULL,0,0,'alert','e5fce3d4687438684c246815',0,7,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(19,3,1728000000,NULL,0,NULL,0,0,'round','8598cca74fed82f2fe99f040',1,6,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(20,3,1728000000,NULL,0,NULL,0,0,'round','a7ad1824f34910eb861b7b2a',2,4,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(21,3,1728000000,NULL,0,NULL,0,0,'round','ab21073d5d8d60b8822e54c7',3,2,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(22,3,1728000000,NULL,0,NULL,0,0,'round','60ee910aac971171a98b6d67',4,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(23,4,1728000000,NULL,0,NULL,0,0,'solo','2d5af78f6729593d42cd2f08',1,1,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(24,6,1728000000,NULL,0,NULL,0,0,'lobby','de360d63f32b73fcf0ecd535',0,0,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(25,7,1728000000,NULL,0,NULL,0,0,'lobby','f1d81e16a3ed8824659509bd',0,4,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(26,7,1728000060,NULL,0,NULL,0,0,'alert','33dedf55b1bb4dfe2d48fba2',0,3,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(27,7,1728000000,NULL,0,NULL,0,0,'round','add7094b255b854900ce7b19',1,2,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(28,7,1728000000,NULL,0,NULL,0,0,'round','b0067e10d4dbe5cbf7a6d92d',2,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(29,8,1728000000,NULL,0,NULL,0,0,'lobby','285a26df5999092f3ccf7504',0,4,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(30,8,1728000060,NULL,0,NULL,0,0,'alert','157da45630040232da3707b3',0,3,0,0,'[2305843009213693952]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(31,8,1728000000,NULL,0,NULL,0,0,'round','2c140d31bb2f79f46b9a8992',1,2,0,0,'[2305843009213693953]','{}','game','',0);
INSERT INTO "posts" VALUES(32,8,1728000000,NULL,0,NULL,0,0,'round','12f18368b807a85b99d795f0',2,0,0,0,'[2305843009213693952]','{}','game','',0);
INSERT INTO "posts" VALUES(33,9,1728000000,NULL,0,NULL,0,0,'lobby','154b5c8f507a2d4c0eaa0959',0,16,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(34,9,1728000060,NULL,0,NULL,0,0,'alert','3ff8265ae8ddf2d31dbc38b3',0,15,0,0,'[2305843009213693972]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(35,9,1728000000,NULL,0,NULL,0,0,'round','56e684964e5d6ec79214886a',1,14,0,0,'[2305843009213693973]','{}','game','',0);
INSERT INTO "posts" VALUES(36,9,1728000000,NULL,0,NULL,0,0,'round','42983db8818c48aafaed0f3b',2,12,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(37,9,1728000000,NULL,0,NULL,0,0,'round','974d8f59c6e9eef6b2a164e0',3,10,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(38,9,1728000000,NULL,0,NULL,0,0,'round','8e536454c67924c28c2e9304',4,8,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(39,9,1728000000,NULL,0,NULL,0,0,'round','f260ba47b828127fdc75f376',5,6,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(40,9,1728000000,NULL,0,NULL,0,0,'round','578700c021fbe704a1bcface',6,4,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(41,9,1728000000,NULL,0,NULL,0,0,'round','babf63bde8e3616318bf0929',7,2,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(42,9,1728000000,NULL,0,NULL,0,0,'result','24c634e91960238cab8a219d',7,0,0,0,'[2305843009213693972]','{"event": "finished"}','game','',0);
INSERT INTO "posts" VALUES(43,10,1728000000,NULL,0,NULL,0,0,'lobby','7c32ec9c0091d2d5d16c0acb',0,16,0,0,'[]','{}','game','',0);
INSERT INTO "posts" VALUES(44,10,1728000060,NULL,0,NULL,0,0,'alert','38fa5006ce00bf1ab2912f8b',0,15,0,0,'[2305843009213693972]','{"told_at": 1728000060, "event": "guests_joined"}','game','',0);
INSERT INTO "posts" VALUES(45,10,1728000000,NULL,0,NULL,0,0,'round','e49147889062520a05e5eef8',1,14,0,0,'[2305843009213693973]','{}','game','',0);
INSERT INTO "posts" VALUES(46,10,1728000000,NULL,0,NULL,0,0,'round','9992e1ba212e484ee4ce86e7',2,12,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(47,10,1728000000,NULL,0,NULL,0,0,'round','ffb233fb6e991da435cf7b48',3,10,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(48,10,1728000000,NULL,0,NULL,0,0,'round','f26ef39d2453cca8234fa00c',4,8,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(49,10,1728000000,NULL,0,NULL,0,0,'round','4fc7cd1f05dddec8b30e375f',5,6,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(50,10,1728000000,NULL,0,NULL,0,0,'round','8432f994a1b59a175b83a516',6,4,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(51,10,1728000000,NULL,0,NULL,0,0,'round','e821cf2b12da57a1c4841018',7,2,0,0,'[2305843009213693972]','{}','game','',0);
INSERT INTO "posts" VALUES(52,10,1728000000,NULL,0,NULL,0,0,'result','1342261ea729d4957714800c',7,0,0,0,'[2305843009213693972]','{"event": "finished"}','game','',0);
INSERT INTO "posts" VALUES(53,1152921504606847076,1728000000,NULL,0,NULL,0,0,'season','a152fd2f7c1568cc94e597a1',0,0,0,0,'[]','{"season": 1, "channel_id": 1152921504606847077, "event": "season"}','server','',0);
INSERT INTO "posts" VALUES(54,1,1728000000,NULL,0,NULL,0,0,'cup','8e39ee0cffd4a4033bba57a4',0,6,0,0,'[]','{"guild_id": 1152921504606847076, "channel_id": 1152921504606847077, "event": "cup"}','cup','',0);
INSERT INTO "posts" VALUES(55,11,1728000000,NULL,0,NULL,0,0,'round','db59281811eb554ce8df4c5b',1,5,0,0,'[2305843009213693972, 2305843009213693973]','{}','game','',0);
INSERT INTO "posts" VALUES(56,11,1728000000,NULL,0,NULL,0,0,'round','34916941fc05a0fbd1b87a79',2,2,0,0,'[2305843009213693972, 2305843009213693973]','{}','game','',0);
CREATE TABLE removals (
	game_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	PRIMARY KEY (game_id, user_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE results (
	game_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	user_id BIGINT, 
	guild_id BIGINT, 
	finished_at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	day INTEGER, 
	players INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	hints INTEGER NOT NULL, 
	exits INTEGER NOT NULL, 
	highway INTEGER NOT NULL, 
	railway INTEGER NOT NULL, 
	centre INTEGER NOT NULL, 
	expansion INTEGER NOT NULL, 
	errors INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	won BOOLEAN NOT NULL, 
	ranked BOOLEAN NOT NULL, forfeit TEXT DEFAULT '' NOT NULL, rated BOOLEAN DEFAULT 0 NOT NULL, whole BOOLEAN DEFAULT 1 NOT NULL, rating INTEGER, rating_change INTEGER, season INTEGER DEFAULT '0' NOT NULL, sequence INTEGER DEFAULT '0' NOT NULL, alias BIGINT, voided BOOLEAN DEFAULT 0 NOT NULL, struck BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1,1,2305843009213693952,1152921504606846976,1728000000,'table','base',NULL,2,1,0,4,3,5,3,0,15,0,1,1,'',1,1,1138,138,1,1,NULL,0,0);
INSERT INTO "results" VALUES(1,2,2305843009213693953,1152921504606846976,1728000000,'table','base',NULL,2,2,0,0,3,4,2,0,15,-6,0,1,'',1,1,927,-73,1,1,NULL,0,0);
INSERT INTO "results" VALUES(9,2,2305843009213693973,1152921504606847076,1728000000,'table','base',NULL,2,1,0,4,3,4,3,0,23,-9,1,1,'',1,1,1138,138,1,1,NULL,0,0);
INSERT INTO "results" VALUES(9,1,2305843009213693972,1152921504606847076,1728000000,'table','base',NULL,2,2,0,0,4,4,3,0,21,-10,0,1,'',1,1,927,-73,1,1,NULL,0,0);
INSERT INTO "results" VALUES(10,2,2305843009213693973,1152921504606847076,1728000000,'table','base',NULL,2,1,0,4,5,4,3,0,17,-1,1,1,'',1,1,NULL,NULL,1,2,NULL,1,0);
INSERT INTO "results" VALUES(10,1,2305843009213693972,1152921504606847076,1728000000,'table','base',NULL,2,2,0,0,6,3,4,0,20,-7,0,1,'',1,1,NULL,NULL,1,2,NULL,1,0);
CREATE TABLE seats (
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT, 
	name TEXT NOT NULL, 
	level TEXT NOT NULL, 
	draft TEXT NOT NULL, 
	hint TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	missed INTEGER NOT NULL, 
	hints INTEGER NOT NULL, 
	done BOOLEAN NOT NULL, 
	overtaken BOOLEAN NOT NULL, 
	away BOOLEAN NOT NULL, 
	"left" BOOLEAN NOT NULL, 
	excused BOOLEAN NOT NULL, 
	turns TEXT NOT NULL, 
	stand_ins TEXT NOT NULL, seen_round INTEGER DEFAULT '0' NOT NULL, hint_by_easy BOOLEAN DEFAULT 0 NOT NULL, reminded_early BOOLEAN DEFAULT 0 NOT NULL, removed BOOLEAN DEFAULT 0 NOT NULL, grace_until BIGINT DEFAULT '0' NOT NULL, holiday_until BIGINT DEFAULT '0' NOT NULL, time_given INTEGER DEFAULT '0' NOT NULL, terms TEXT DEFAULT 'null' NOT NULL, joined_round INTEGER DEFAULT '0' NOT NULL, catching_up BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,1,2305843009213693952,'Ada','','','',14,0,0,0,0,0,0,0,'["F7 ..HR, G6 RRHR, F6 .R.R, B1 H.H., E7 .R.R", "E6 RR.., D1 R.R., A2 H..R, A6 .R.R, A1 HRHH", "G4 .H.R, D2 RRRR, D3 RR.., F4 .R.R, G7 H.HH", "B7 .HH., D7 .R.H, E4 RR.., C7 HHH.", "F1 H.R., C2 RR.., A4 H.HH, B2 H.H.", "B6 ..HR, F2 RR.R, G2 R..R, B3 HH..", "C6 H.H., E5 .HR., A5 H.H., E2 .RRR"]','[]',7,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(1,2,2305843009213693953,'Ben','','','',14,0,0,0,0,0,0,0,'["D7 R.R., F7 .RH., B7 H.H., A2 .R.R", "G6 HR.., D6 .RR., A6 .R.R, E6 .R.R", "G4 HHH., B6 R..R, G2 .R.H, D1 R.R.", "G5 .HH., F2 .H.R, B1 HH.H, G7 ..RR", "A1 .HHH, B5 ..RR, B2 .H.R, C1 .H.H", "E2 .RH., D2 RRR., A5 RR.., A4 H..H", "A3 .RH., E3 H.H., F6 RR.R, G3 H.H., E4 HRHR"]','[]',7,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(2,1,2305843009213693952,'Ada','','G5 .RH., C3 H.H., B5 R.R., G4 HHHH, F7 volcano, F6 RRR., A1 RLR.','',7,0,0,0,0,0,0,0,'["C1 volcano, A6 HRHRo, A5 HHH., C2 LL.L, B1 .L.L, D1 R.R., G2 RR..", "D3 LLL., D2 R.H., A7 HH.H, G1 RRR., C4 HLH., B6 R..R", "C5 HHH., E4 L..L, G6 HRHRo, B7 RRHH, C7 .R.R, D7 R..R"]','[]',4,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(2,2,2305843009213693953,'Ben','','','',6,0,0,0,0,0,0,0,'["D5 L.L., F1 HRHRo, D3 L.LL, F2 H.HH, G2 .R.R, B1 HRRH, E1 RR..", "G1 .H.R, E7 volcano, D7 .RR., F3 HH.H, C1 RR.R, C3 .LLL", "A6 R..R, G6 .R.R, F6 RRRR, A1 HHH., E6 .LL., A4 RHRHo, D6 LH.H"]','[]',3,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(3,1,2305843009213693952,'Ada','','E7 .R.R, F7 HHH., G5 RHRHo, D1 RR..','',7,0,0,0,0,0,0,0,'["D7 HRRR, B7 .RH., G6 RR.., D6 H.H., A2 .R.R", "meteor N, D5 R.H., B1 H.H., D4 .RRR, G4 .HHH", "F4 HHRH, G2 .RR., A4 H..H, G3 RHRHo, F3 HH.."]','[]',4,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(3,2,2305843009213693953,'Ben','','','',6,0,0,0,0,0,0,0,'["A6 ..HR, D1 RR.., A2 .R.R, E1 RHHR, A4 .H.H", "shield RRRR, B1 HHH., B2 H.R., F1 H.H., G2 RRR.", "A7 HH.., G6 HRHRo, F7 HHHR, G1 .RR., C1 H..H"]','[]',3,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(4,1,2305843009213693954,'Cy','','','',2,0,0,0,0,0,0,0,'["B7 R.H., A6 R.RR, F1 H.H., F2 H.HH"]','[]',1,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(4,2,NULL,'','easy','B6 HHH., F1 H..H, D2 H.R., D3 RR..','',2,0,0,1,0,0,0,0,'["A2 .RRR, B7 HHH., B1 H.H., D1 R.H."]','[]',0,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(5,1,2305843009213693953,'Ben','','','',2,0,0,0,0,0,0,0,'["B7 HHHR, F1 H.HH, G2 .RR., F7 HRHRo, G6 RR.."]','[]',1,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(6,1,2305843009213693954,'Cy','','','',0,0,0,0,0,0,0,0,'[]','[]',0,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(7,1,2305843009213693952,'Ada','','G2 .R.H, D1 R.RR, B7 HRHH, G4 HH.., B1 .HH.','',3,0,0,0,0,0,0,0,'["D7 R.R., D6 .RRR, A4 VV.., A2 .RRR, F7 R.H., B2 HRRR"]','[]',2,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(7,2,2305843009213693953,'Ben','','','',2,0,0,0,0,0,0,0,'["D7 R.R., F1 HRHH, A6 .H.R, D1 RRR., G1 RR.R, D2 .VV."]','[]',1,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(8,1,2305843009213693952,'Ada','','A4 .R.H, B1 H.HH, G4 .H.H, F7 H.HH','',3,0,0,0,0,0,0,0,'["F1 HH.H, A2 H..R, G2 .R.R, F2 .R.R"]','[]',2,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(8,2,2305843009213693953,'Ben','','','',2,0,0,0,0,0,0,0,'["G4 .HHH, B7 ..HR, G6 .R.R, D1 R.R."]','[]',1,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(9,1,2305843009213693972,'Di','','','',14,0,0,0,0,0,0,0,'["D1 R.H., A2 R.RR, F7 .HHH, D7 ..RR", "G4 .H.H, E7 HH.., B7 ..HR, A3 RR.R", "G6 HR.., E6 H.H., B3 R.RR, B1 HH..", "B2 RHRHo, G7 H.HH, C2 ..HH, C7 .R.R", "C3 H..H, F4 .H.R, G2 HRHH, B4 RR.R, D2 H.H.", "G5 H.H., E4 .RR., G3 H.R., A6 RR.R", "A7 .RRR, B6 ..RR, D3 HRHRo, F1 H.H."]','[]',7,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(9,2,2305843009213693973,'さくら','','','',14,0,0,0,0,0,0,0,'["B7 HHH., A2 ..RR, G2 RRR., G4 HHHR, G1 H.R.", "F4 RR.R, A4 .H.H, G6 HR.., G5 ..HH", "A6 H..R, B1 H..H, A3 RR.R, F1 H.H.", "F3 R.R., A1 HHH., F5 HH.., F2 HRRH, E4 HRHRo", "A5 R.H., F7 .HH., G3 RR.R, E5 H.H., D7 RRRR", "B4 .H.H, B6 R.H., B3 .RRR, D6 .RR.", "E7 RR.R, E2 .H.H, C3 ..RR, B5 RHRHo"]','[]',7,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(10,1,2305843009213693972,'Di','','','',14,0,0,0,0,0,0,0,'["G6 .R.H, A2 RR.R, G4 .H.H, B7 ..HH, D7 HRRR", "A7 .H.H, A6 R..R, D6 HRHRo, D1 R.R.", "D5 HHH., F7 H.H., E5 HHHH, E4 H.H., C7 .R.H", "A4 ..HH, F6 RH.., E6 HH.., F4 .H.H", "A5 H..H, E7 .R.R, E3 H.H., D2 RHRH, F1 HR..", "G2 RRR., E2 .R.H, C2 .H.H, F5 .H.H", "G3 R.R., A1 .HR., C6 RR.., B1 .H.H"]','[]',7,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(10,2,2305843009213693973,'さくら','','','',14,0,0,0,0,0,0,0,'["B7 H.H., G4 .HH., A2 RRRR, D1 R.H., G6 .RRR", "F1 HRHRo, E1 .R.R, F6 RR.., B6 H.H., G5 HRHR", "D2 H.R., A4 .H.H, B1 HHH., B4 .H.H", "F7 .HH., A6 H..R, C1 .H.H, G2 RRHH, A5 .HH.", "B5 ..HH, A1 .HR., B2 .R.R, C4 .H.H", "G1 .H.R, D3 RR.R, F2 .H.H, G3 H.H.", "C2 H..R, F5 RR.., G7 R.R., D4 .H.H"]','[]',7,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(11,1,2305843009213693972,'Di','','G5 R.H., F7 HHH., D1 RRRH, F4 HHH., E1 .R.R','',4,0,0,1,0,0,0,0,'["G6 HR.., B1 HH.., A4 .H.H, G4 .H.H"]','[]',2,0,0,0,0,0,0,'null',0,0);
INSERT INTO "seats" VALUES(11,2,2305843009213693973,'さくら','','B6 .R.R, B7 .HHH, A5 .HHH, C6 .H.R','',4,0,0,1,0,0,0,0,'["G2 HR.., G1 H.H., G4 .H.H, A6 HRRR, F1 HH.."]','[]',2,0,0,0,0,0,0,'null',0,0);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	pace INTEGER, 
	daily_posted INTEGER NOT NULL, 
	channels TEXT NOT NULL, 
	daily_channel_id BIGINT, roles TEXT DEFAULT '[]' NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1152921504606847076,86400,0,'[]',NULL,'[]');
CREATE TABLE shards (
	shard_count INTEGER NOT NULL, 
	shard_id INTEGER NOT NULL, 
	seen_at BIGINT NOT NULL, stopped BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (shard_count, shard_id)
);
CREATE TABLE spent (
	day INTEGER NOT NULL, 
	mark INTEGER NOT NULL, 
	PRIMARY KEY (day, mark)
);
CREATE INDEX games_by_alarm ON games (alarm_at);
CREATE INDEX games_by_channel ON games (channel_id, status);
CREATE INDEX games_by_server ON games (guild_id, status);
CREATE UNIQUE INDEX one_daily_attempt ON games (day, host_id);
CREATE INDEX posts_by_due ON posts (due_at);
CREATE INDEX posts_by_queue ON posts (queue);
CREATE INDEX results_by_day ON results (day, total);
CREATE INDEX results_by_user ON results (user_id, guild_id, finished_at);
CREATE INDEX seats_by_user ON seats (user_id, game_id);
CREATE INDEX people_by_alarm ON people (alarm_at);
CREATE UNIQUE INDEX one_code_a_place ON dice_codes (dice, place_id);
CREATE INDEX dice_entrants_by_user ON dice_entrants (user_id);
CREATE INDEX first_attempts_by_game ON first_attempts (game_id);
CREATE INDEX cups_by_alarm ON cups (alarm_at);
CREATE INDEX cups_by_server ON cups (guild_id);
CREATE INDEX cup_entrants_by_user ON cup_entrants (user_id);
CREATE INDEX games_by_cup ON games (cup_id, status);
CREATE INDEX results_as_rated ON results (season, guild_id, sequence, finished_at, game_id);
CREATE INDEX ladders_by_alarm ON ladders (alarm_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',11);
INSERT INTO "sqlite_sequence" VALUES('posts',56);
INSERT INTO "sqlite_sequence" VALUES('cups',1);
COMMIT;
