"""Words that tell a name from another label. They are mostly English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTICLES = _words("al bin da de del della den der di dos du el la le ten ter van von y zu")
ROLE_LINKS = _words("and at from of the")
FUNCTION_WORDS = _words(
    """about after and are around at because before but by for from here here's how if is it it's
    of on one our said says since that that's the there these this till to until was we what when
    which why with you your"""
)
# Words that head a remark, a field, a log line or a sound, but never a person's turn.
NOT_PEOPLE = _words(
    """abstract acknowledgements action actions actual actually added address agenda alright also
    analysis answer antwoord antwort appendix applause args argument arguments attachments
    attendees attention attributes author background basically bcc behavior behaviour benefit
    beware bonus breakfast breaking bug bugs bye careful category cause caution cc changed
    changes chapter checklist cheering chore city code command comment comments company
    conclusion config configuration cons contents context copyright correction cost coughs
    country created criteria critical crosstalk danger date day deadline debug decision
    decisions default definition dependencies deprecated description details dinner directions
    disclaimer discussion docs documentation domanda downloaded due duration edit email
    english enhancements episode err error errors etymology example examples exercise expected
    explanation exported fact fatal feat feature features figure file files finally first fix
    fixed fixes fixme format frage friday generated given goal good great hello hi hint hmm
    however id idea impact important improved improvements inaudible info ingredients input
    installation instructions interview introduction issue item key keywords language laughing
    laughs laughter lesson licence license limitations link listen location look lunch meaning
    meeting message method methods misc miscellaneous mm-hmm monday music myth name nb new
    news next no noise note notes notice now objective oh ok okay option options organizer
    output overview owner page parameters part participants performance pergunta phone place
    please plus podcast pregunta present preview price priority problem project proof pros ps
    purpose q question raises rationale re reality reason recap recommendation recorded
    recording refactor references related release remember reminder removed request
    requirements response resposta respuesta result results returned returns right risk
    risposta role rule réponse saturday scenario second section security sent server service
    session settings sighs silence so solution source speakers spoiler status step steps
    subject summary sunday sure symptom synonyms syntax table tags takeaway task term test
    testing tests thank thanks then theorem third thursday time tip tips title to today todo
    tomorrow topic topics total trace transcript translation tuesday type uh uh-huh um
    unintelligible update updated url usage value venue verdict version vraag warn warning
    wednesday well where word workaround wow yeah yep yes yesterday вопрос ответ 問 回答 注 注意 答
    質問 问 问题 답변 질문"""
)
