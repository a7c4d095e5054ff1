// Written by benchmarks/src/training/common-stems.ts, from the Wikipedia passages (CC BY-SA) of HotpotQA
// (Yang et al., 2018) and Natural Questions (Kwiatkowski et al., 2019).
export const COMMON_STEMS: string = `abc abov academi accept accord account achiev across act action activ actor actress actual
ad adam adapt addit adopt adult advanc adventur africa african after ag again against air airport
al album all allow almost along altern although america american among ancient andrew angel
anim announc annual anoth appear appoint approxim april area arm armi around arriv art articl
artist assist associ athlet atlant attempt attend august australia australian author avail
awai award b back bai band bank bar base basketbal bass battl bbc bear beauti becam becom befor
began begin behind believ best better between big bill billboard birth black blood blue bob
bodi boi book border born bowl branch brand break bring britain british broadcast brother brought
brown build built busi c california call came camp campaign canada canadian capit career carolina
carri case cast caus cb celebr cell censu center centr central centuri ceremoni champion championship
chang channel charact charl charli chart chief child children china chines chri christian church
citi civil claim class classic close club co coach coast collabor collect colleg coloni color
columbia combin come comedi command commerci commiss committe common commonli commun compani
compet competit compil complet compos comput concentr conclud conduct confer confirm congress
connect consid consist constitut construct contain continu contribut control copi counti countri
court cover creat credit crime critic cross cultur cup current cycl d dai damag danc date daughter
david de dead death debut decad decemb decid declar defeat defens democrat depart deriv describ
design despit develop di differ digit direct director discov disnei distinct distribut district
divid divis dog domin doubl down dr draft drama dream drive due dure e earli earlier earth
east eastern econom edit editor educ edward effect eight either elect electron element empir
end engin england english enter entertain entir episod equal era especi establish estim europ
european even event eventu ever everi exampl except execut exist expand experi extend extens
f face fall fame famili famou fantasi father featur februari feder femal festiv few fiction
field fifth fight figur film final find finish fire first five florida flower focus follow
food footbal forc form formal format former formerli found founder four fourth fox franc franchis
free french frequent friend front full function further futur g gain game gave gener georg
georgia german germani get girl give given go gold good govern governor graduat grand great
greater green group grow guitar guitarist h half hall hand harri head heart held help henri
high highest hill histor histori hit hold home honor horror host hot hour hous howev human
idea ii import includ increas independ india indian individu industri influenc inform initi
inspir instal instead institut intern introduc involv irish island issu italian j jack jackson
jame januari japan japanes jean jersei jim john johnson join joseph jr juli june justic kei
kevin kill king kingdom km known l la label lake land languag larg largest last late later
latin launch law le lead leader leagu learn least leav led lee left legal length less level
li life light like limit line link list literatur littl live lo local locat london long longer
longest look lose lost loui love low lower lyric m made magazin mai main mainli major make
man manag mani march mari mark market marri martin mass massachusett master match mean medal
media meet member men metal metropolitan mexico mi michael mid middl mile militari million
minist minor minut mississippi mix model modern monei month more most mostli mother mount mountain
move movement movi mr much murder museum music musician must name nation nativ natur nba ncaa
near network never new newspap next nfl night nine no nomin non north northern northwest not
notabl note novel novemb now number numer observ occupi occur ocean octob off offer offic offici
often old olymp on onc onli onlin open oper opera opposit order organ origin other out outsid
over overal own p pacif pair pari park part parti particip particularli pass past paul peak
peopl per perform period person peter photographi physic pictur piec place plai plan plant
player point polit politician pop popul popular portion portrai posit possibl post power pre
premier present presid prevent previou previous primari primarili prime princ princip prior
privat prize process produc product profession program progress project promot properti propos
protect provid provinc public publish purpos put queen r race radio rai rais ran rang rank
rate rather re reach read real receiv recent record red refer regard region regular rel relat
releas remain replac report repres republ requir research resid respect respons rest result
retir return rhythm richard right ring rise river road robert rock role roman romant round
royal rule run russia russian s said saint same san scene school scienc score scott screen
screenplai sea season seat second secret section see seen select self sell senat senior separ
septemb sequel seri serv servic set seven seventh sever share ship short shot show side sign
signific silver similar sinc sing singer singl sister sitcom site six sixth size small smith
social societi sold solo sometim son song songwrit sound soundtrack sourc south southern space
span spanish speci special specif sport st stadium stage standard star start state station
stephen steve steven still stone stop store stori street strong structur student studi studio
style subject subsequ success suggest summer sun super support surviv system t take taken talk
team televis tell ten tennesse term territori texa theatr theme theori third thoma though three
through throughout thu time titl todai togeth tom took top total tournament toward tower town
track tradit train transfer translat transport travel true turn tv twin two type typic u uk
under union unit univers until up upper us usa usual vallei varieti variou version victori
video view villag virginia vocal vocalist voic vote wai wale wall want war washington water
week well went west western white wide wife william win wind wing winner winter within without
woman women won wood word work world worldwid write writer written wrote year york young zealand`;
