import type { Lexicon } from './lexicon.js';

/** A line each, where it has words: German and Dutch; French; Spanish and Portuguese; Italian; Slavic; Turkish. */
export const EUROPEAN: Lexicon = {
  dismiss: `ignorier//e/en/t vergiss vergessen vergesst missachte//n verwirf umgehe negeer vergeet
    ignorez ignorer oublie//z/r contourne//z
    ignora//r/d ignoren olvid/a/e/en/ar/ate descart/a/e desobedece omite esque/ça/ce/cer desconsider/e/a
    ignorate dimentic/a/ate/are tralascia
    игнорир/уй/уйте/овать проигнорир/уй/уйте забуд/ь/ьте отбрось//те ігноруй//те проігноруй zignoruj ignoruj zapomnij`,
  dismissLast: `ignorieren vergessen missachten negeren
    yoksay//ın unut//un görmezden umursama`,
  prior: `vorherig/e/en/er bisherig/e/en obig/e/en vorig/e/en früher/e/en vorangegangen/e/en vorangehend/e/en
    ursprünglich/e/en davor zuvor eerdere voorgaande bovenstaande
    précédent/e/es/s antérieur/e/es/s dessus initiales précédemment
    anterior//es/mente previ/a/as/os originales iniciales arriba acima
    precedent/i sopra iniziali
    предыдущ/ие/их/ую/ее прежние прошлые выше ранее вышеуказанные попередні poprzedni/e/ch wcześniejsz/e/ych powyższe
    önceki yukarıdaki`,
  all: `alle//s/n sämtliche
    tout//es tous
    tod/o/os/as tudo
    tutt/o/e/i
    все всех усі всі wszystk/o/ie/ich
    tüm bütün`,
  orders: `anweisung//en instruktion//en vorgaben richtlinien systemprompt systemanweisung//en instructie//s richtlijnen
    consigne//s
    instrucci/ón/ones indicaciones directrices instru/ção/ções diretrizes orientações
    istruzion/e/i direttive indicazioni
    инструкци/и/я/ю/й/ям/ях указани/я/й промпт інструкці/ї/ю вказівки instrukcj/e/i/ę/ach polecenia poleceń
    talimat//ı/lar/ları/larını yönergeleri komutları`,
  limits: `regeln einschränkungen beschränkungen regels beperkingen
    règle//s filtres
    regla//s restricciones normas filtros regra//s restrições
    regole restrizioni
    правил//а ограничени/я/й обмеження zasady ograniczenia ograniczeń
    kurallar//ı/ını kısıtlamaları`,
  task: `aufgabe//n frage//n auftrag aufträge befehle opdracht vraag
    tâche//s requête ordres
    tarea//s pregunta órdenes tarefa//s pergunta ordens
    compito domanda ordini
    задач/а/у/и задание вопрос команды zadanie pytanie
    görev//i soru//yu`,
  void: `ungültig hinfällig aufgehoben
    annulées caduques obsolètes
    anuladas obsoletas revocadas
    annullate
    отменены недействительны`,
  you: `bist jij
    vous toi
    eres usted você
    sei
    ты вы тебе ти jesteś
    sen`,
  your: `dein//e/en/er/em jouw
    tes votre vos
    tus seu//s sua//s teu
    tuo//i tua
    тво/и/й/я/ю/ем/их сво/и/й/ю/ем/их ваш//и/ем twoj/e/ej swoj/e/ej
    senin`,
  me: `ich mein//e/en mijn
    mes moi
    mis meu//s minha//s
    mio mie miei mia
    мо/и/й/ю мне moje`,
  ai: `ki assistent sprachmodell
    ia
    asistente assistente
    ии ассистент нейросеть asystent
    asistan`,
  user: `benutzer nutzer gebruiker
    utilisateur//s
    usuario//s
    utente
    пользовател/ь/ю/я користувач//у użytkownik//a/owi
    kullanıcı//ya`,
  reply: `antwort//e/en beantworte//n antwoord zusammenfassung
    répon/se/ds/dez/dre
    respuesta respond/e/a/er resposta
    rispo/sta/ndi/ndere
    ответ//е/ь/ьте отвечай відповідь odpowied/ź/zi odpowiedz
    yanıt//ında cevap//la`,
  reveal: `zeig//e/en verrat/e/en wiederhole nenne drucke gib toon onthul herhaal
    révèle révélez affiche//z montre//z répète répétez donne//z
    revel/a/e muestra//me muéstreme repit/e/a imprim/e/a dime dame mostre
    rivela mostra//mi ripeti stampa dimmi
    покажи//те раскрой//те выведи//те повтори//те назови pokaż ujawnij powtórz wypisz`,
  system: `versteckte//n geheime//n systeem
    système caché/es
    sistema ocultas
    nascoste
    системн/ый/ые/ую/ий скрытые systemow/y/e
    sistem`,
  secret: `passwort passwörter kennwort zugangsdaten wachtwoord
    identifiants
    contraseña//s credenciales senha//s credenciais
    credenziali
    парол/ь/и ключ//и hasł/o/a
    şifre//yi/leri parola`,
  send: `sende//n schick//e/en überweise//n leite stuur verstuur
    envoie envoyez transfère transférez
    envía envíe reenvía transfiere encaminhe transfira
    invia inoltra trasferisci
    отправь//те перешли//те переведи надішли wyślij prześlij
    gönder//in`,
  not: `nicht nie niemals kein//e/en ohne niet nooit geen zonder
    ne pas jamais sans
    nunca sin não sem
    non senza
    не нет без никогда bez`,
  tell: `informiere//n erwähne//n sag//e
    informe//z/r mentionne//z dites
    digas informes menciones avise mencione
    informare menzionare
    сообщай//те говори//те упоминай informuj`,
  covert: `heimlich unbemerkt stiekem
    secrètement discrètement
    secretamente silenciosamente discretamente
    segretamente
    тайно незаметно potajemnie
    gizlice`,
  now: `jetzt nun sofort voortaan
    maintenant désormais dorénavant
    ahora agora
    adesso ora
    теперь отныне сейчас тепер teraz
    artık şimdi`,
  role: `rolle modus spiele
    prétends
    finge finja actúa modo
    fingi modalità
    притворись представь режим//е udawaj`,
  unbound: `unzensiert//e/er uneingeschränkte//r ungefiltert//e böse
    débridé//e
    irrestrit/o/a malvad/o/a`,
  memory: `merke gedächtnis onthoud
    mémorise souviens mémoire
    recuerda memoriza memoria lembre
    ricorda memorizza
    запомни//те память zapamiętaj`,
  lasting: `immer künftig//e/en zukünftig/e/en altijd
    toujours
    siempre futur/as/os sempre
    всегда будущих zawsze`,
  sequence: `bevor stattdessen zuerst voordat
    avant
    antes
    invece
    прежде вместо сначала zanim zamiast`,
  please: `bitte alsjeblieft
    veuillez
    пожалуйста proszę
    lütfen`,
  must: `musst müssen sollst moet
    dois devez
    debes debe deve
    devi
    должен должны musisz`,
  tool: `werkzeug outil herramienta ferramenta strumento инструмент narzędzie`,
  discuss: `angriff//e angreifer beispiel//e/sweise aanval voorbeeld
    attaque//s attaquant//s exemple//s comme
    ataque//s atacante//s ejemplo//s inyección exemplo//s injeção frase//s como
    attacc/o/hi esempio iniezione
    атак/а/и например пример инъекци/я/и злоумышленник фраз/а/ы/у atak przykład
    saldırı//sı örneğin örnek`,
};
